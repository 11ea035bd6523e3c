package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;

/** Decodes pictures that state their own size. An instance serves one thread at a time. */
public interface PictureDecoder extends AutoCloseable {
  /**
   * Fills the canvas, in RGB if the picture is in YCbCr.
   *
   * @param ycbcr whether three samples are YCbCr, where the picture itself does not say
   * @throws DecodeException if the picture is cut, is corrupt or does not fit the canvas
   */
  void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException;

  @Override
  default void close() {}
}
