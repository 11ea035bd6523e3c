package org.ziggurat.format.czi;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.image.Coords;

/**
 * Decodes sub-blocks that are JPEG or JPEG XR. A picture states its own size, and where that
 * differs from the directory's, the format has it cropped or padded with zeros.
 */
final class SubBlockPictures implements PieceEncoding.Decoder {
  /** A picture whose size is further off than this is damaged. */
  static final int SLACK_PIXELS = 64;

  private final PictureDecoder decoder;
  private final GrowingBuffer unpadded = new GrowingBuffer();

  SubBlockPictures(PictureDecoder decoder) {
    this.decoder = decoder;
  }

  @Override
  public void decode(Piece piece, MemorySegment stored, MemorySegment samples)
      throws DecodeException {
    Coords shape = piece.place().shape();
    int width = (int) shape.x();
    int height = (int) shape.y();
    if (decoder instanceof JpegDecoder) {
      JpegHeader header = JpegHeader.parse(stored);
      width = Math.clamp(header.width(), Math.max(1, width - SLACK_PIXELS), width);
      height = Math.clamp(header.height(), Math.max(1, height - SLACK_PIXELS), height);
    }
    boolean isShort = width < shape.x() || height < shape.y();
    MemorySegment planes = isShort ? unpadded.take(shape.c() * height * width) : samples;
    decoder.decode(
        stored,
        true,
        new Canvas(
            planes,
            width,
            height,
            (int) shape.c(),
            piece.samples().sampleBytes(),
            shape.x() + SLACK_PIXELS,
            shape.y() + SLACK_PIXELS));
    if (isShort) {
      samples.fill((byte) 0);
      for (long row = 0; row < shape.c() * height; row++) {
        long to = (row / height * shape.y() + row % height) * shape.x();
        MemorySegment.copy(planes, row * width, samples, to, width);
      }
    }
  }

  @Override
  public void close() {
    decoder.close();
    unpadded.close();
  }
}
