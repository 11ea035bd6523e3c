package org.ziggurat.util;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * A CRC-32C of a file whose pieces come in any order, on any thread, and cut anywhere. No byte may
 * come twice, and one that never comes counts as zero.
 *
 * <p>A CRC without its two inversions is the remainder of a polynomial, and so is linear. Each
 * piece's is multiplied by the power of x that takes it to one distant end, and they are added.
 */
public final class ScatteredCrc {
  /** Castagnoli's polynomial, with the coefficient of x^0 in the highest bit. */
  private static final int POLYNOMIAL = 0x82F63B78;

  private static final int ONE = 1 << 31;
  private static final int END_BITS = 50;

  /** x to the power of 8 * 2^i. */
  private static final int[] POWERS =
      IntStream.iterate(ONE >>> 8, power -> multiply(power, power)).limit(END_BITS + 1).toArray();

  private final AtomicInteger sum = new AtomicInteger();

  public void add(long offset, MemorySegment bytes) {
    int remainder = ~Crc.of(bytes) ^ shift(-1, bytes.byteSize());
    int term = shift(remainder, (1L << END_BITS) - offset - bytes.byteSize());
    sum.accumulateAndGet(term, (a, b) -> a ^ b);
  }

  public int value() {
    return sum.get();
  }

  private static int shift(int remainder, long bytes) {
    int result = remainder;
    for (long bits = bytes; bits != 0; bits &= bits - 1) {
      result = multiply(result, POWERS[Long.numberOfTrailingZeros(bits)]);
    }
    return result;
  }

  private static int multiply(int a, int b) {
    int product = 0;
    int term = b;
    for (int rest = a; rest != 0; rest <<= 1) {
      product ^= term & rest >> 31;
      term = term >>> 1 ^ (POLYNOMIAL & -(term & 1));
    }
    return product;
  }
}
