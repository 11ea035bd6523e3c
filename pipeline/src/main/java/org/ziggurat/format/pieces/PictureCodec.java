package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.codec.jpeg.LosslessJpegDecoder;
import org.ziggurat.codec.jpegxr.JpegXrDecoder;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;

/**
 * Pieces that are each one whole picture, with no header of their own. Their samples are {@link
 * SampleLayout#planar}.
 */
public enum PictureCodec implements PieceEncoding {
  /** Three samples are YCbCr, unless the picture says otherwise. */
  JPEG,
  JPEG_2000,
  JPEG_XR,
  LOSSLESS_JPEG;

  @Override
  public boolean isRaw() {
    return false;
  }

  @Override
  public Optional<Pictures> pictures() {
    return switch (this) {
      case JPEG -> Optional.of(new Pictures(CodedTiles.Codec.JPEG, true));
      case JPEG_2000 -> Optional.of(new Pictures(CodedTiles.Codec.JPEG_2000, false));
      case JPEG_XR, LOSSLESS_JPEG -> Optional.empty();
    };
  }

  @Override
  public Decoder newDecoder() {
    PictureDecoder decoder =
        switch (this) {
          case JPEG -> new JpegDecoder();
          case JPEG_2000 -> new Jpeg2000Decoder();
          case JPEG_XR -> JpegXrDecoder.forWholePictures();
          case LOSSLESS_JPEG -> new LosslessJpegDecoder();
        };
    boolean ycbcr = this == JPEG;
    return new Decoder() {
      @Override
      public void decode(Piece piece, MemorySegment stored, MemorySegment samples)
          throws DecodeException {
        Coords size = piece.place().shape();
        int bytes = piece.samples().sampleBytes();
        decoder.decode(
            stored,
            ycbcr,
            new Canvas(
                samples,
                (int) size.x(),
                (int) size.y(),
                (int) size.c(),
                bytes,
                size.x(),
                size.y()));
      }

      @Override
      public void close() {
        decoder.close();
      }
    };
  }

  @Override
  public long decoderBytes(Piece piece) {
    Coords size = piece.place().shape();
    int samples = (int) size.c();
    return switch (this) {
      case JPEG -> JpegDecoder.workingBytes(size.y() * size.x(), samples, piece.storedBytes());
      case JPEG_2000 ->
          Jpeg2000Decoder.workingBytes(size.y() * size.x(), samples, piece.storedBytes());
      case JPEG_XR -> JpegXrDecoder.workingBytes(size.x(), samples, piece.storedBytes());
      case LOSSLESS_JPEG ->
          LosslessJpegDecoder.workingBytes(size.x(), samples, piece.storedBytes());
    };
  }
}
