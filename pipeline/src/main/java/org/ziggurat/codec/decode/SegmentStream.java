package org.ziggurat.codec.decode;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A buffer's bytes, for the decoders that take only streams. */
final class SegmentStream extends InputStream {
  private final ByteBuffer bytes;

  SegmentStream(MemorySegment segment) {
    bytes = segment.asByteBuffer();
  }

  @Override
  public int read() {
    return bytes.hasRemaining() ? Byte.toUnsignedInt(bytes.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return bytes.remaining();
  }
}
