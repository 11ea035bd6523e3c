package org.ziggurat.format.plate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Spacing;

/**
 * Finds a plate's step along t or z. All fields follow one protocol, so they get one step, although
 * the clock and the focus drive give each a slightly different one.
 */
final class PlateSteps {
  /** How far, in steps, a plane may lie from where an even spacing puts it. */
  private static final double TOLERANCE = 0.05;

  private PlateSteps() {}

  /**
   * The median step, if most runs of planes are evenly spaced by it and no channel has another.
   *
   * @param fields each field's facts by place, in a grid of this shape
   */
  static Spacing along(
      Axis axis,
      Coords grid,
      List<PlaneRecord.Facts[]> fields,
      ToDoubleFunction<PlaneRecord.Facts> value) {
    if (grid.get(axis) == 1) {
      return Spacing.UNKNOWN;
    }
    double[] medians = new double[(int) grid.c()];
    for (int c = 0; c < medians.length; c++) {
      // Each channel is followed through its first time point, or along its first plane.
      Box line = Box.at(new Coords(0, c, 0, 0, 0), Coords.ONES.with(axis, grid.get(axis)));
      List<Integer> places = new ArrayList<>();
      line.positions().forEach(at -> places.add((int) grid.indexOf(at)));
      medians[c] =
          median(
              fields.stream()
                  .mapToDouble(
                      field ->
                          stepOf(
                              places.stream()
                                  .mapToDouble(at -> value.applyAsDouble(field[at]))
                                  .toArray())));
    }
    double step = median(DoubleStream.of(medians));
    boolean isShared =
        DoubleStream.of(medians)
            .allMatch(own -> own == 0 || Math.abs(own - step) <= TOLERANCE * step);
    return isShared ? Spacing.of(Math.rint(step * 1e6) / 1e6) : Spacing.UNKNOWN;
  }

  /** NaN if the stated values are uneven; 0 if they tell nothing, as one value or equal ones do. */
  private static double stepOf(double[] values) {
    int[] stated =
        IntStream.range(0, values.length).filter(i -> Double.isFinite(values[i])).toArray();
    if (stated.length < 2) {
      return 0;
    }
    int first = stated[0];
    int last = stated[stated.length - 1];
    double step = (values[last] - values[first]) / (last - first);
    boolean isEven =
        IntStream.of(stated)
            .allMatch(
                i ->
                    Math.abs(values[i] - values[first] - (i - first) * step)
                        <= TOLERANCE * Math.abs(step));
    return isEven ? Math.abs(step) : Double.NaN;
  }

  /** Of the steps that tell something, if most of those are near it; 0 if there are none. */
  private static double median(DoubleStream steps) {
    double[] sorted = steps.filter(step -> step != 0).sorted().toArray();
    if (sorted.length == 0) {
      return 0;
    }
    double median = sorted[(sorted.length - 1) / 2];
    long near =
        DoubleStream.of(sorted)
            .filter(step -> Math.abs(step - median) <= TOLERANCE * median)
            .count();
    return 2 * near > sorted.length ? median : Double.NaN;
  }
}
