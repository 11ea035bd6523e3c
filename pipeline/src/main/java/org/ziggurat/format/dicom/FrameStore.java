package org.ziggurat.format.dicom;

import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.dicom.ElementInput.Head;
import org.ziggurat.format.dicom.FrameFormat.Colour;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/** Where a file's frames are, and how each is decoded. */
interface FrameStore {
  /** The most that Deflate can expand data by. */
  int DEFLATE_RATIO = 1032;

  /** A frame as a piece that fills a place in an image. */
  Piece piece(int frame, Box place);

  /** Looks at the pixels that a parser has stopped at, and checks that they are all there. */
  static FrameStore of(DicomParser parser, Head pixels, FrameFormat format, int frames) {
    BinaryInput file = parser.file();
    TransferSyntax syntax = TransferSyntax.of(parser.header()).orElseThrow();
    if (pixels.length() != ElementInput.UNDEFINED) {
      if (syntax.hasFragments() && pixels.length() * 8 / frames < format.storedBits()) {
        throw file.damaged("its compressed pixels are not in fragments");
      }
      return uncompressed(parser, pixels, syntax, format, frames);
    }
    if (!syntax.hasFragments() || (long) frames * Fragments.HEAD_BYTES > file.size()) {
      throw file.damaged("its pixels are not stored as its header says");
    }
    if (syntax.isJpeg2000() && !Jpeg2000Decoder.isAvailable()) {
      throw Jpeg2000Decoder.loadingFailure()
          .orElseGet(() -> new UnreadVariantException(file.path(), "DICOM with JPEG 2000"));
    }
    if (syntax.hasCodestreams() && format.allocated() > (syntax.isJpeg2000() ? 32 : 16)) {
      throw new UnreadVariantException(
          file.path(), "DICOM with compressed samples of " + format.allocated() + " bits");
    }
    StoragePath path = file.path();
    long start = parser.input().position();
    byte[] extended = parser.header().bytes(DicomTag.EXTENDED_OFFSET_TABLE);
    // Without a table every fragment must be visited, which a slide's unused levels are spared.
    Supplier<long[]> starts =
        new Lazy<>(
            () -> {
              try (BinaryInput again = new BinaryInput(path, ByteOrder.LITTLE_ENDIAN)) {
                return Fragments.locate(again, start, frames, extended);
              }
            });
    boolean isTile = parser.header().has(DicomTag.TOTAL_COLUMNS);
    if (!isTile) {
      Objects.requireNonNull(starts.get());
    }
    // Slides converted from Aperio's YCbCr tiles may claim a transform that the tiles lack, so that
    // decoding leaves them in YCbCr. A tile that does have the transform overrules this.
    boolean mayStayYcbcr =
        isTile
            && syntax.isJpeg2000()
            && format.type() == VoxelType.UINT8
            && parser.header().text(DicomTag.PHOTOMETRIC_INTERPRETATION).equals("YBR_ICT");
    FragmentEncoding encoding =
        new FragmentEncoding(
            syntax, mayStayYcbcr ? format.withColour(Colour.YCBCR) : format, isTile);
    SampleLayout layout = encoding.layout();
    return (frame, place) -> {
      long[] at = starts.get();
      return new Piece(place, layout, path, at[frame], at[frame + 1] - at[frame], encoding);
    };
  }

  private static FrameStore uncompressed(
      DicomParser parser, Head pixels, TransferSyntax syntax, FrameFormat stated, int frames) {
    BinaryInput file = parser.file();
    StoragePath path = file.path();
    long length = pixels.length();
    // Programs that decompress JPEG may leave its interpretation, though they fill in the colour.
    FrameFormat format =
        stated.colour() == Colour.YCBCR_422 && length / frames >= 3 * stated.pixels()
            ? stated.withColour(Colour.YCBCR)
            : stated;
    if (format.colour() == Colour.YCBCR_422 && format.columns() % 2 != 0) {
      throw new UnreadVariantException(
          path, "DICOM with YBR_FULL_422 colour in an odd number of columns");
    }
    long frameBits = format.storedBits();
    if (length * 8 / frames < frameBits) {
      throw file.damaged("it holds " + length * 8 / frameBits + " of its " + frames + " frames");
    }
    boolean isDeflated = syntax == TransferSyntax.DEFLATED;
    long start = isDeflated ? 0 : parser.input().position();
    long needed = Math.ceilDiv(frames * frameBits, 8);
    if (isDeflated ? needed / DEFLATE_RATIO > file.size() : !file.holds(start, needed)) {
      throw file.damaged("it is cut short");
    }
    if (isDeflated && needed > Limits.CODED_BYTES) {
      throw new UnreadVariantException(
          path, "DICOM with over " + (Limits.CODED_BYTES >> 20) + " MiB in one Deflate stream");
    }
    int word =
        syntax == TransferSyntax.BIG_ENDIAN
            ? Math.max(format.type().bytes(), pixels.vr().equals("OW") ? 2 : 1)
            : 1;
    SampleLayout layout = new NativeEncoding(format, word, 0).layout();
    long share = Math.ceilDiv(file.size(), frames);
    return (frame, place) -> {
      long bit = frame * frameBits;
      NativeEncoding plain = new NativeEncoding(format, word, (int) (bit % (8L * word)));
      long position = start + bit / (8L * word) * word;
      return isDeflated
          ? new Piece(place, layout, path, position, share, new DeflatedFileEncoding(plain, needed))
          : new Piece(place, layout, path, position, plain.storedBytes(), plain);
    };
  }
}
