package org.ziggurat.format.dicom;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.jpeg.ExtendedJpegDecoder;
import org.ziggurat.codec.jpeg.JpegLsDecoder;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.VoxelType;

/** A frame in {@link Fragments}. Its piece starts at the first one's tag. */
record FragmentEncoding(TransferSyntax syntax, FrameFormat format, boolean isTile)
    implements PieceEncoding {

  SampleLayout layout() {
    return syntax == TransferSyntax.RLE || syntax.hasCodestreams()
        ? format.planar()
        : uncompressed().layout();
  }

  NativeEncoding uncompressed() {
    return new NativeEncoding(format, 1, 0);
  }

  @Override
  public MemorySegment unwrap(MemorySegment stored) throws DecodeException {
    return Fragments.join(stored);
  }

  /** Only a slide's tiles are offered, and only in the codecs that other TIFF readers have. */
  @Override
  public Optional<Pictures> pictures() {
    boolean isCommon =
        (syntax == TransferSyntax.JPEG && format.type() == VoxelType.UINT8)
            || (syntax == TransferSyntax.JPEG_2000 && format.type().isUnsigned());
    CodedTiles.Codec codec =
        syntax.isJpeg2000() ? CodedTiles.Codec.JPEG_2000 : CodedTiles.Codec.JPEG;
    return isTile && isCommon && format.stored() == 8 * format.type().bytes()
        ? Optional.of(new Pictures(codec, format.isYcbcr()))
        : Optional.empty();
  }

  @Override
  public boolean isRaw() {
    return false;
  }

  @Override
  public Decoder newDecoder() {
    return syntax.hasCodestreams() ? new CodestreamFrames(this) : new PackedFrames(this);
  }

  @Override
  public long decoderBytes(Piece piece) {
    int samples = format.samples();
    long stored = piece.storedBytes();
    return switch (syntax) {
      case JPEG, LOSSLESS_JPEG ->
          JpegDecoder.workingBytes(format.pixels(), samples, stored)
              + ExtendedJpegDecoder.workingBytes(format.columns(), samples, stored);
      case JPEG_LS -> JpegLsDecoder.workingBytes(format.columns(), samples, stored);
      case JPEG_2000, HIGH_THROUGHPUT_JPEG_2000 ->
          Jpeg2000Decoder.workingBytes(format.pixels(), samples, stored);
      default -> piece.samples().bytes() + Decompressor.STATE_BYTES;
    };
  }
}
