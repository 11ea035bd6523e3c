package org.ziggurat.format.chunked;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Estimates a sum over many items from a sample of them. */
public final class SumEstimator {
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private SumEstimator() {}

  /** The sum over {@code count} items: exact for up to {@code samples} of them. */
  public static long sum(long count, int samples, LongUnaryOperator item) {
    if (count <= samples) {
      return items(count, samples).map(item).sum();
    }
    return Math.round(
        items(count, samples).map(item).asDoubleStream().average().orElseThrow() * (double) count);
  }

  /** One item from each equal range, at varying offsets that cannot follow a grid's period. */
  static LongStream items(long count, int samples) {
    if (count <= samples) {
      return LongStream.range(0, count);
    }
    return LongStream.range(0, samples)
        .map(i -> Math.min(count - 1, (long) (place((double) i) / samples * (double) count)));
  }

  private static double place(double stretch) {
    return stretch + (stretch * GOLDEN_RATIO) % 1;
  }
}
