package org.ziggurat.codec.jpegxr;

/**
 * The overlap filter for blocks of 4 by 4.
 *
 * @param hdPhoto whether it is the older filter, whose scaling is rougher and which skips corners
 * @param leakLimit the older filter lets a little of the mean leak into a pattern, which is taken
 *     out again where it is smaller than this
 */
record FullOverlap(boolean hdPhoto, int leakLimit) implements OverlapFilter {
  /** The places in the upper left quarter. Each stands for itself and its three mirror images. */
  private static final int[] QUARTER = {0, 1, 4, 5};

  @Override
  public void between(int[][] w, int last) {
    CoreTransform.mirroredHadamards(w, 1, last);
    CoreTransform.rotateBoth(w, 1, last, 6, 2);
    rotate(w[6], w[2], last);
    rotate(w[7], w[3], last);
    rotate(w[9], w[8], last);
    rotate(w[13], w[12], last);
    for (int place : QUARTER) {
      scale(w[place], w[place ^ 15], last, hdPhoto ? 0 : -1);
      recombine(w[place], w[place ^ 3], w[place ^ 12], w[place ^ 15], last);
      if (leakLimit > 0) {
        removeLeak(w[place], w[place ^ 3], w[place ^ 12], w[place ^ 15], last);
      }
    }
    for (int x = 0; x < 4; x++) {
      filterFour(w[x], w[x + 4], w[x + 8], w[x + 12], x < 2 ? last : 0);
    }
  }

  @Override
  public void border(int[][] w, int first, int last) {
    for (int line = first; line < first + 8; line += 4) {
      for (int i = 1; i < last; i++) {
        filterFour(w[line], w[line + 1], w[line + 2], w[line + 3], i);
      }
    }
    if (!hdPhoto) {
      filterFour(w[first + 2], w[first + 3], w[first + 6], w[first + 7], 0);
      filterFour(w[first], w[first + 1], w[first + 4], w[first + 5], last);
    }
  }

  private static void rotate(int[] as, int[] bs, int last) {
    for (int i = 1; i < last; i++) {
      int b = bs[i];
      int a = as[i] - ((b + 1) >> 1);
      as[i] = a;
      bs[i] = b + ((a + 1) >> 1);
    }
  }

  /** The mask is all ones where the standard's finer correction applies. */
  private static void scale(int[] as, int[] ds, int last, int correction) {
    for (int i = 1; i < last; i++) {
      int a = as[i] + ds[i];
      int d = (a >> 1) - ds[i];
      a += (3 * d) >> 3;
      as[i] = a;
      ds[i] = d + ((3 * a) >> 4) + (((a >> 7) - (a >> 10)) & correction);
    }
  }

  /** The last step of the scaling, joined with a 2 by 2 transform. */
  private static void recombine(int[] as, int[] bs, int[] cs, int[] ds, int last) {
    for (int i = 1; i < last; i++) {
      int a = as[i] + ((3 * ds[i] + 4) >> 3);
      int b = bs[i] - cs[i];
      int c = ds[i] - (b >> 1);
      int d = ((a - b) >> 1) - cs[i];
      as[i] = a - d;
      bs[i] = b + c;
      cs[i] = c;
      ds[i] = d;
    }
  }

  private void removeLeak(int[] a, int[] b, int[] c, int[] d, int last) {
    for (int i = 1; i < last; i++) {
      int leak = (((a[i] + b[i] + c[i] + d[i]) >> 1) * 595 + 65_536) >> 17;
      if (Math.abs(leak) < leakLimit) {
        int pattern = (a[i] - b[i] - c[i] + d[i]) >> 1;
        int removed = Math.clamp(leak, Math.min(pattern, 0), Math.max(pattern, 0)) >> 1;
        a[i] -= removed;
        b[i] += removed;
        c[i] += removed;
        d[i] -= removed;
      }
    }
  }

  /** The filter in one dimension, for the picture's edges and corners. */
  private void filterFour(int[] a, int[] b, int[] c, int[] d, int i) {
    fold(a, d, i);
    fold(b, c, i);
    c[i] -= (d[i] + 1) >> 1;
    d[i] += (c[i] + 1) >> 1;
    unfold(a, d, i);
    unfold(b, c, i);
  }

  /** Turns two samples into their sum and half their difference, which the standard then scales. */
  private void fold(int[] as, int[] ds, int i) {
    int a = as[i] + ds[i];
    int d = ds[i] - ((a + 1) >> 1);
    if (!hdPhoto) {
      a += d;
      d = (a >> 1) - d;
      a += (3 * d) >> 3;
      d += ((3 * a) >> 4) + (a >> 7) - (a >> 10);
      a += (3 * d + 4) >> 3;
      d = (a >> 1) - d;
      a -= d;
    }
    as[i] = a;
    ds[i] = d;
  }

  /** Gives two samples again, which the older filter then scales. */
  private void unfold(int[] as, int[] ds, int i) {
    int d = ds[i] + ((as[i] + 1) >> 1);
    int a = as[i] - d;
    if (hdPhoto) {
      a += (3 * d + 16) >> 5;
      d += (3 * a + 8) >> 4;
      a += (3 * d + 16) >> 5;
    }
    as[i] = a;
    ds[i] = d;
  }
}
