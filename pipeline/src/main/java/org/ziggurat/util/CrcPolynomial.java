package org.ziggurat.util;

import java.util.stream.IntStream;

/** The arithmetic by which the CRCs of pieces combine into that of the whole. */
public enum CrcPolynomial {
  /** That of CRC-32C. */
  CASTAGNOLI(0x82F63B78),
  /** That of CRC-32, as in ZIP. */
  IEEE(0xEDB88320);

  private static final int ONE = 1 << 31;

  /** With the coefficient of x^0 in the highest bit. */
  private final int polynomial;

  /** x to the power of 8 * 2^i. */
  @SuppressWarnings("ImmutableEnumChecker") // It is never written again.
  private final int[] powers;

  CrcPolynomial(int polynomial) {
    this.polynomial = polynomial;
    powers = IntStream.iterate(ONE >>> 8, power -> multiply(power, power)).limit(63).toArray();
  }

  /** The CRC of two runs of bytes, one after the other. */
  public int join(int first, int second, long secondBytes) {
    return shift(first, secondBytes) ^ second;
  }

  /** What a remainder becomes when so many bytes of zeros follow. */
  int shift(int remainder, long bytes) {
    int result = remainder;
    for (long bits = bytes; bits != 0; bits &= bits - 1) {
      result = multiply(result, powers[Long.numberOfTrailingZeros(bits)]);
    }
    return result;
  }

  private int multiply(int a, int b) {
    int product = 0;
    int term = b;
    for (int rest = a; rest != 0; rest <<= 1) {
      product ^= term & rest >> 31;
      term = term >>> 1 ^ (polynomial & -(term & 1));
    }
    return product;
  }
}
