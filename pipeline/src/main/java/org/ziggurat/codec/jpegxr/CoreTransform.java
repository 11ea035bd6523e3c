package org.ziggurat.codec.jpegxr;

/**
 * The inverse of the block transform, for a row of blocks at once. Every step is a lifting step,
 * whose rounding the standard fixes. Loops are kept short, since the compiler vectorises no long
 * one.
 */
final class CoreTransform {
  /** The coefficient that each place of a block starts from. */
  private static final int[] COEFFICIENTS = {0, 2, 1, 9, 8, 10, 11, 3, 4, 14, 15, 7, 6, 12, 13, 5};

  private CoreTransform() {}

  /** Turns an array for each of 16 coefficients into one for each place, row by row. */
  static void invert(int[][] v, int count) {
    int[][] coefficients = v.clone();
    for (int place = 0; place < 16; place++) {
      v[place] = coefficients[COEFFICIENTS[place]];
    }
    hadamard(v[0], v[1], v[4], v[5], 0, count, 1);
    odd(v[2], v[3], v[6], v[7], count);
    odd(v[8], v[12], v[9], v[13], count);
    rotateBoth(v, 0, count, 3, 3);
    negate(v[11], count);
    negate(v[14], count);
    mirroredHadamards(v, 0, count);
  }

  /** Transforms each four places that are mirror images of one another in a 4 by 4 block. */
  static void mirroredHadamards(int[][] v, int from, int to) {
    hadamard(v[0], v[3], v[12], v[15], from, to, 0);
    hadamard(v[1], v[2], v[13], v[14], from, to, 0);
    hadamard(v[4], v[7], v[8], v[11], from, to, 0);
    hadamard(v[5], v[6], v[9], v[10], from, to, 0);
  }

  /** The 2 by 2 transform, which is its own inverse. */
  static void hadamard(int[] a, int[] b, int[] c, int[] d, int from, int to, int rounding) {
    for (int i = from; i < to; i++) {
      int oldC = c[i];
      int oldD = d[i];
      int sum = a[i] + oldD;
      int difference = b[i] - oldC;
      int middle = (sum - difference + rounding) >> 1;
      a[i] = sum - (middle - oldC);
      b[i] = difference + (middle - oldD);
      c[i] = middle - oldD;
      d[i] = middle - oldC;
    }
  }

  /** Parts a 4:2:2 macroblock's DC value and first vertical coefficient into two DC values. */
  static void invertPair(int[] upper, int[] lower, int count) {
    for (int i = 0; i < count; i++) {
      upper[i] -= (lower[i] + 1) >> 1;
      lower[i] += upper[i];
    }
  }

  /** Rotates the lower right quarter along both axes. The overlap filter rounds otherwise. */
  static void rotateBoth(int[][] v, int from, int to, int firstRounding, int secondRounding) {
    int[] a = v[10];
    int[] b = v[11];
    int[] c = v[14];
    int[] d = v[15];
    for (int i = from; i < to; i++) {
      int sum = d[i] + a[i];
      int difference = c[i] - b[i];
      a[i] -= sum >> 1;
      b[i] += difference >> 1;
      c[i] = difference;
      d[i] = sum;
    }
    for (int i = from; i < to; i++) {
      int first = a[i] - ((3 * b[i] + firstRounding) >> 3);
      int second = b[i] + ((3 * first + secondRounding) >> 2);
      a[i] = first - ((3 * second + 4) >> 3);
      b[i] = second;
    }
    for (int i = from; i < to; i++) {
      int first = a[i] + (d[i] >> 1);
      int second = b[i] - (c[i] >> 1);
      a[i] = first;
      b[i] = second;
      c[i] += second;
      d[i] -= first;
    }
  }

  /** A rotation along one axis, between two butterflies along the other. */
  private static void odd(int[] a, int[] b, int[] c, int[] d, int count) {
    for (int i = 0; i < count; i++) {
      int difference = a[i] - c[i];
      int sum = b[i] + d[i];
      a[i] = difference;
      b[i] = sum;
      c[i] += (difference + 1) >> 1;
      d[i] -= sum >> 1;
    }
    rotate(a, b, count);
    rotate(c, d, count);
    for (int i = 0; i < count; i++) {
      int third = c[i] - ((b[i] + 1) >> 1);
      int fourth = ((a[i] + 1) >> 1) - d[i];
      a[i] -= fourth;
      b[i] += third;
      c[i] = third;
      d[i] = fourth;
    }
  }

  private static void rotate(int[] a, int[] b, int count) {
    for (int i = 0; i < count; i++) {
      int second = b[i];
      int first = a[i] - ((3 * second + 4) >> 3);
      a[i] = first;
      b[i] = second + ((3 * first + 4) >> 3);
    }
  }

  private static void negate(int[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = -values[i];
    }
  }
}
