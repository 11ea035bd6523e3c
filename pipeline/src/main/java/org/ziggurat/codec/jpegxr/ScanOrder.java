package org.ziggurat.codec.jpegxr;

/** The order in which a block's coefficients are coded. Those that are often present move ahead. */
final class ScanOrder {
  private final int[] coefficients;
  private final int[] counts = new int[16];

  private ScanOrder(int... coefficients) {
    this.coefficients = coefficients;
  }

  static ScanOrder horizontal() {
    return new ScanOrder(0, 1, 4, 5, 2, 8, 6, 9, 3, 12, 10, 7, 13, 11, 14, 15);
  }

  static ScanOrder vertical() {
    return new ScanOrder(0, 4, 8, 5, 1, 12, 9, 6, 2, 13, 3, 15, 7, 10, 14, 11);
  }

  void resetCounts() {
    counts[0] = Integer.MAX_VALUE; // The DC value's place is never taken.
    for (int place = 1; place < 16; place++) {
      counts[place] = 34 - 2 * place;
    }
  }

  /** The coefficient at a place from 1 to 15, which is counted as present. */
  int take(int place) {
    int coefficient = coefficients[place];
    int count = ++counts[place];
    if (count > counts[place - 1]) {
      counts[place] = counts[place - 1];
      counts[place - 1] = count;
      coefficients[place] = coefficients[place - 1];
      coefficients[place - 1] = coefficient;
    }
    return coefficient;
  }
}
