package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** Apple's run-length code: a count, then either that many bytes or one byte to repeat. */
final class PackBits implements Decompressor {
  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    long read = 0;
    long written = 0;
    // A lone last byte is padding to an even length.
    while (read + 1 < input.byteSize()) {
      int header = input.get(JAVA_BYTE, read++);
      int length = header == Byte.MIN_VALUE ? 0 : Math.abs(header) + 1;
      if (length > output.byteSize() - written) {
        throw DecodeException.overlong(output.byteSize());
      }
      if (header >= 0) {
        if (length > input.byteSize() - read) {
          throw new DecodeException("its PackBits stream is cut");
        }
        MemorySegment.copy(input, read, output, written, length);
        read += length;
      } else if (length > 0) {
        output.asSlice(written, length).fill(input.get(JAVA_BYTE, read++));
      }
      written += length;
    }
    return written;
  }
}
