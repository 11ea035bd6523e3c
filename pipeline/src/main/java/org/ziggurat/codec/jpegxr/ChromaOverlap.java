package org.ziggurat.codec.jpegxr;

/**
 * The overlap filter for the DC values of subsampled chroma, in blocks of 2 by 2.
 *
 * @param hdPhoto whether it is the older filter, whose scaling is rougher and which skips corners
 */
record ChromaOverlap(boolean hdPhoto) implements OverlapFilter {
  @Override
  public void between(int[][] w, int last) {
    int[] a = w[0];
    int[] b = w[1];
    int[] c = w[2];
    int[] d = w[3];
    for (int i = 1; i < last; i++) {
      a[i] += d[i];
      b[i] += c[i];
      d[i] -= (a[i] + 1) >> 1;
      c[i] -= (b[i] + 1) >> 1;
      scale(a, b, i);
      d[i] += (a[i] + 1) >> 1;
      c[i] += (b[i] + 1) >> 1;
      a[i] -= d[i];
      b[i] -= c[i];
    }
    filterEdge(b, d, 0);
    filterEdge(a, c, last);
  }

  /** A corner is not filtered, but changes by as much as its neighbour in the line does. */
  @Override
  public void border(int[][] w, int first, int last) {
    int[] left = w[first];
    int[] right = w[first + 1];
    int second = left[1];
    int secondLast = right[last - 1];
    for (int i = 1; i < last; i++) {
      filterEdge(left, right, i);
    }
    if (!hdPhoto) {
      right[0] += left[1] - second;
      left[last] += right[last - 1] - secondLast;
    }
  }

  private void filterEdge(int[] a, int[] b, int i) {
    if (hdPhoto) {
      b[i] += (a[i] + 4) >> 3;
      a[i] += (b[i] + 2) >> 2;
      b[i] += (a[i] + 4) >> 3;
    } else {
      scale(a, b, i);
    }
  }

  private void scale(int[] a, int[] b, int i) {
    b[i] += (a[i] + 2) >> 2;
    a[i] += ((b[i] + 1) >> 1) + (hdPhoto ? 0 : (b[i] >> 5) + (b[i] >> 9) + (b[i] >> 13));
    b[i] += (a[i] + 2) >> 2;
  }
}
