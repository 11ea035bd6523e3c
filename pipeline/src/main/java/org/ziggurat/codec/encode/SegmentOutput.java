package org.ziggurat.codec.encode;

import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A stream into memory that is known to be large enough. */
final class SegmentOutput extends OutputStream {
  private final ByteBuffer buffer;

  SegmentOutput(MemorySegment memory) {
    buffer = memory.asByteBuffer();
  }

  @Override
  public void write(int value) {
    buffer.put((byte) value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    buffer.put(bytes, offset, length);
  }

  int size() {
    return buffer.position();
  }
}
