package org.ziggurat.format.chunked;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Estimates a sum over more items than are worth looking at. */
public final class Sampling {
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private Sampling() {}

  /** The sum over {@code count} items: exact for up to {@code samples} of them. */
  public static long sum(long count, int samples, LongUnaryOperator item) {
    if (count <= samples) {
      return LongStream.range(0, count).map(item).sum();
    }
    double sum = 0;
    // One from each stretch, at a place that no period of a grid can fall in step with.
    for (int i = 0; i < samples; i++) {
      double place = (i + (i * GOLDEN_RATIO) % 1) / samples;
      sum += (double) item.applyAsLong(Math.min(count - 1, (long) (place * (double) count)));
    }
    return Math.round(sum / samples * (double) count);
  }
}
