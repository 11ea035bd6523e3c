package org.ziggurat.codec.jpegxr;

/**
 * The inverse of the block transform, for a row of blocks at once. Every step is a lifting step,
 * whose rounding the standard fixes.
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
    oddOdd(v[10], v[11], v[14], v[15], count);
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

  /** A rotation along one axis and a butterfly along the other. */
  private static void odd(int[] as, int[] bs, int[] cs, int[] ds, int count) {
    for (int i = 0; i < count; i++) {
      int a = as[i] - cs[i];
      int b = bs[i] + ds[i];
      int c = cs[i] + ((a + 1) >> 1);
      int d = ds[i] - (b >> 1);
      a -= (3 * b + 4) >> 3;
      b += (3 * a + 4) >> 3;
      c -= (3 * d + 4) >> 3;
      d += (3 * c + 4) >> 3;
      c -= (b + 1) >> 1;
      d = ((a + 1) >> 1) - d;
      as[i] = a - d;
      bs[i] = b + c;
      cs[i] = c;
      ds[i] = d;
    }
  }

  /** A rotation along both axes. */
  private static void oddOdd(int[] as, int[] bs, int[] cs, int[] ds, int count) {
    for (int i = 0; i < count; i++) {
      int d = ds[i] + as[i];
      int c = cs[i] - bs[i];
      int a = as[i] - (d >> 1);
      int b = bs[i] + (c >> 1);
      a -= (3 * b + 3) >> 3;
      b += (3 * a + 3) >> 2;
      a -= (3 * b + 4) >> 3;
      a += d >> 1;
      b -= c >> 1;
      as[i] = a;
      bs[i] = -b;
      cs[i] = -(c + b);
      ds[i] = d - a;
    }
  }
}
