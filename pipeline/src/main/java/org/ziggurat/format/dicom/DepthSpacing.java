package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.format.kit.Limits;

/**
 * How some rising depths lie along z.
 *
 * @param indices the z of each, which skips any slices that are missing
 * @param step from one z to the next; NaN if there is only one, or if they are uneven
 */
record DepthSpacing(List<Long> indices, double step) {
  /** How far a slice may be from where an even spacing puts it, in steps. Files round positions. */
  private static final double TOLERANCE = 0.02;

  /** Depths with none missing. */
  static DepthSpacing of(double[] depths) {
    return fit(depths, LongStream.range(0, depths.length).boxed().toList());
  }

  /** Depths whose gaps are whole multiples of a unit; uneven if they are not. */
  static DepthSpacing withGaps(double[] depths, double unit) {
    List<Long> indices = new ArrayList<>(List.of(0L));
    for (int i = 1; i < depths.length; i++) {
      long steps = Math.round((depths[i] - depths[i - 1]) / unit);
      indices.add(indices.getLast() + Math.clamp(steps, 1, Limits.PIECES));
    }
    return fit(depths, indices);
  }

  static double smallestGap(double[] depths) {
    return IntStream.range(1, depths.length)
        .mapToDouble(i -> depths[i] - depths[i - 1])
        .min()
        .orElse(1);
  }

  private static DepthSpacing fit(double[] depths, List<Long> indices) {
    double step = (depths[depths.length - 1] - depths[0]) / (double) indices.getLast();
    boolean isEven =
        IntStream.range(0, depths.length)
            .allMatch(
                i ->
                    Math.abs(depths[i] - depths[0] - (double) indices.get(i) * step)
                        <= TOLERANCE * step);
    return new DepthSpacing(indices, isEven ? step : Double.NaN);
  }

  boolean isEven() {
    return step > 0;
  }

  long size() {
    return indices.getLast() + 1;
  }
}
