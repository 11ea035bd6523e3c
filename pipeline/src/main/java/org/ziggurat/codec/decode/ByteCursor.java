package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** Reads a compressed stream from its start. Running past the end is damage. */
public final class ByteCursor {
  private final MemorySegment bytes;
  private long position;

  public ByteCursor(MemorySegment bytes) {
    this.bytes = bytes;
  }

  public long remaining() {
    return bytes.byteSize() - position;
  }

  public int nextByte() throws DecodeException {
    return Byte.toUnsignedInt(bytes.get(JAVA_BYTE, advance(1)));
  }

  /** An unsigned number of up to eight bytes. */
  public long littleEndian(int size) throws DecodeException {
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (long) nextByte() << (8 * i);
    }
    return value;
  }

  /** An unsigned number of up to eight bytes. */
  public long bigEndian(int size) throws DecodeException {
    return Long.reverseBytes(littleEndian(size)) >>> (64 - 8 * size);
  }

  public MemorySegment take(long count) throws DecodeException {
    return bytes.asSlice(advance(count), count);
  }

  public void requireEnd() throws DecodeException {
    if (remaining() > 0) {
      throw new DecodeException("it goes on for " + remaining() + " bytes after its end");
    }
  }

  private long advance(long count) throws DecodeException {
    if (count < 0 || count > remaining()) {
      throw new DecodeException("it is cut short");
    }
    position += count;
    return position - count;
  }
}
