package org.ziggurat.util;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A CRC-32C of a file whose pieces come in any order, on any thread, and cut anywhere. No byte may
 * come twice, and one that never comes counts as zero.
 *
 * <p>A CRC without its two inversions is the remainder of a polynomial, and so is linear. Each
 * piece's is multiplied by the power of x that takes it to one distant end, and they are added.
 */
public final class ScatteredCrc {
  private static final int END_BITS = 50;

  private final AtomicInteger sum = new AtomicInteger();

  public void add(long offset, MemorySegment bytes) {
    int remainder = ~Crc.of(bytes) ^ CrcPolynomial.CASTAGNOLI.shift(-1, bytes.byteSize());
    int term =
        CrcPolynomial.CASTAGNOLI.shift(remainder, (1L << END_BITS) - offset - bytes.byteSize());
    sum.accumulateAndGet(term, (a, b) -> a ^ b);
  }

  public int value() {
    return sum.get();
  }
}
