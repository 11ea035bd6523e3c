package org.ziggurat.viewer.render;

import java.util.Arrays;

/** The distribution of a sample of one channel's finite values. */
public final class DisplayHistogram {
  /** The share of values at each end that automatic contrast lets saturate. */
  private static final double SATURATED = 0.002;

  private final double[] sorted;

  /** Sorts the array in place, and keeps it. */
  DisplayHistogram(double[] values) {
    Arrays.sort(values);
    sorted = values;
  }

  public double min() {
    return sorted[0];
  }

  public double max() {
    return sorted[sorted.length - 1];
  }

  /** Whether the values are all the same, and so say nothing of a good contrast. */
  public boolean isFlat() {
    return min() == max();
  }

  /** A style whose limits suit these values. */
  public ChannelStyle fit(ChannelStyle style) {
    int clipped = (int) (SATURATED * sorted.length);
    double low = sorted[clipped];
    double high = sorted[sorted.length - 1 - clipped];
    if (low == high) {
      low = isFlat() ? Math.min(0, min()) : min();
      high = Math.max(max(), Math.nextUp(low));
    }
    return style.withRange(low, high);
  }

  /** How many values fall in each of some equal bins between two limits. */
  public int[] counts(double from, double to, int bins) {
    int[] counts = new int[bins];
    for (double value : sorted) {
      counts[Math.clamp((long) ((value - from) / (to - from) * bins), 0, bins - 1)]++;
    }
    return counts;
  }
}
