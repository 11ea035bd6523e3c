package org.ziggurat.format.czi;

import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.jpegxr.JpegXrDecoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.image.Coords;

/** Finds a sub-block's pixels, and decodes them. */
record CziCodec(Kind kind, CziPixelType pixels) implements PieceEncoding {
  enum Kind {
    RAW,
    JPEG,
    LZW,
    JPEG_XR,
    ZSTD,
    ZSTD_WITH_HEADER;

    static Kind of(int code, Object file) {
      return switch (code) {
        case 0 -> RAW;
        case 1 -> JPEG;
        case 2 -> LZW;
        case 4 -> JPEG_XR;
        case 5 -> ZSTD;
        case 6 -> ZSTD_WITH_HEADER;
        default ->
            throw new ZigguratException(
                "%s uses CZI compression %d, which Ziggurat cannot read; try --bio-formats, or save"
                        .formatted(file, code)
                    + " it uncompressed in ZEN.");
      };
    }
  }

  /** Whether it decodes to a plane for each of red, green and blue, and not to BGR pixels. */
  boolean isPicture() {
    return kind == Kind.JPEG || kind == Kind.JPEG_XR;
  }

  @Override
  public Range locate(BinaryInput file, Piece piece) throws DecodeException {
    SubBlockHeader header =
        SubBlockHeader.read(file, piece.position())
            .orElseThrow(() -> new DecodeException("its header is corrupt"));
    return new Range(header.pixels(), header.pixelBytes());
  }

  @Override
  public boolean isRaw() {
    return kind == Kind.RAW;
  }

  @Override
  public Decoder newDecoder() {
    return switch (kind) {
      case RAW -> PieceEncoding.super.newDecoder();
      case JPEG -> new SubBlockPictures(new JpegDecoder());
      case JPEG_XR -> new SubBlockPictures(new JpegXrDecoder());
      case LZW -> new SubBlockStreams(Decompressor.lzw(), false);
      case ZSTD, ZSTD_WITH_HEADER -> new SubBlockStreams(Decompressor.zstd(), kind != Kind.ZSTD);
    };
  }

  @Override
  public long decoderBytes(Piece piece) {
    Coords shape = piece.place().shape();
    long width = shape.x() + SubBlockPictures.SLACK_PIXELS;
    long height = shape.y() + SubBlockPictures.SLACK_PIXELS;
    return switch (kind) {
      case RAW -> 0;
      case JPEG ->
          JpegDecoder.workingBytes(width * height, pixels.samples, piece.storedBytes())
              + piece.samples().bytes();
      case JPEG_XR -> JpegXrDecoder.workingBytes(width, pixels.samples, piece.storedBytes());
      case LZW, ZSTD -> Decompressor.STATE_BYTES;
      case ZSTD_WITH_HEADER -> Decompressor.STATE_BYTES + piece.samples().bytes();
    };
  }
}
