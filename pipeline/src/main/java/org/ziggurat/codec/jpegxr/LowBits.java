package org.ziggurat.codec.jpegxr;

/**
 * How many low bits of a band's coefficients are stored plainly. The number follows how many
 * coefficients still had something above those bits.
 */
final class LowBits {
  private static final int TARGET = 70;

  private final int sixteenths;
  private int count;
  private int pressure;
  private int seen;

  /** The weight of one coefficient against the target is in sixteenths. */
  LowBits(int initialCount, int sixteenths) {
    count = initialCount;
    this.sixteenths = sixteenths;
  }

  int count() {
    return count;
  }

  void noteNonZero(int coefficients) {
    seen += coefficients;
  }

  void endMacroblock() {
    int excess = (((seen * sixteenths) >> 4) - TARGET) >> 2;
    seen = 0;
    if (excess <= -8) {
      pressure += Math.max(excess + 4, -16);
    } else if (excess >= 8) {
      pressure += Math.min(excess - 4, 15);
    }
    if (Math.abs(pressure) > 8) {
      int step = Integer.signum(pressure);
      int next = Math.clamp(count + step, 0, 15);
      pressure = next == count ? 8 * step : 0;
      count = next;
    }
  }
}
