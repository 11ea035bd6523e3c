package org.ziggurat.codec.jpegxr;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.ziggurat.codec.decode.DecodeException;

/**
 * Reads bits, highest first. Reads are not checked one by one: the array has {@link #PADDING} bytes
 * after the stream, and callers call {@link #requireWithinEnd} before they have read that many.
 */
final class BitReader {
  /** More than a macroblock can take: 1,024 coefficients of at most 80 bits. */
  static final int PADDING = 16 << 10;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final byte[] bytes;
  private final int end;
  private long position;

  BitReader(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.end = end;
    position = 8L * start;
  }

  static DecodeException corrupt() {
    return new DecodeException("its JPEG XR stream is corrupt or cut");
  }

  /** The next 57 bits or more, from the top of the word down. */
  long peek() {
    return (long) LONGS.get(bytes, (int) (position >>> 3)) << (position & 7);
  }

  void skip(int count) {
    position += count;
  }

  /** Reads 0 to 32 bits. */
  int read(int count) {
    int value = (int) (peek() >>> 1 >>> (63 - count));
    position += count;
    return value;
  }

  boolean flag() {
    return read(1) != 0;
  }

  /** Reads the code 1, 01 or 00, as 0, 1 or 2. */
  int oneOfThree() {
    if (flag()) {
      return 0;
    }
    return flag() ? 1 : 2;
  }

  /**
   * Completes a coefficient with its low bits. One whose high part is zero has its sign after them,
   * unless they are zero too.
   *
   * @param count how many low bits are stored, 1 or more
   * @param dropped how many bits below those the encoder left out
   */
  int refine(int high, int count, int dropped) {
    int lowAndSign = (int) (peek() >>> (63 - count));
    int low = lowAndSign >> 1;
    // No branches, as noise makes these cases unpredictable.
    int signFollows = (~(high | -high) & -low) >>> 31;
    position += count + signFollows;
    int negative = (high >> 31) | -(signFollows & lowAndSign);
    return (high << (count + dropped)) + (((low << dropped) ^ negative) - negative);
  }

  /** Moves on to a whole byte, and gives its offset in the array. */
  int alignToByte() {
    position = (position + 7) & -8;
    return (int) (position >>> 3);
  }

  void requireWithinEnd() throws DecodeException {
    if (position > 8L * end) {
      throw corrupt();
    }
  }
}
