package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A buffer's bytes, for the decoders that take only streams. */
final class SegmentStream extends InputStream {
  private final ByteBuffer bytes;

  SegmentStream(MemorySegment segment) {
    bytes = segment.asByteBuffer();
  }

  /** Copies all of a decoder's stream into a segment, and counts its bytes. */
  static long drain(InputStream in, byte[] buffer, MemorySegment output)
      throws IOException, DecodeException {
    long written = 0;
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      if (count > output.byteSize() - written) {
        throw DecodeException.overlong(output.byteSize());
      }
      MemorySegment.copy(buffer, 0, output, JAVA_BYTE, written, count);
      written += count;
    }
    return written;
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
