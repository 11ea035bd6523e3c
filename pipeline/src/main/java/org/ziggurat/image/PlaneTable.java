package org.ziggurat.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * When and where each plane was acquired. It has a row only for the planes that a file describes,
 * in t,c,z order, and is kept as columns so that 100,000 planes take a few megabytes. Immutable.
 */
public final class PlaneTable {
  public static final PlaneTable NONE = new Builder().build();

  /** Times are in seconds, and positions in micrometres unless {@link #hasStageUnits}. */
  public enum Column {
    /** From the start of the acquisition. */
    TIME,
    EXPOSURE,
    POSITION_Z,
    POSITION_Y,
    POSITION_X;

    public static final List<Column> ALL = List.of(values());

    /** The position along z, y or x. */
    public static Column position(Axis axis) {
      return ALL.get(axis.ordinal());
    }

    public boolean isPosition() {
      return compareTo(POSITION_Z) >= 0;
    }
  }

  private static final int INDICES = 3;
  private static final int WIDTH = 5;

  private final int[] planes;
  private final double[] values;
  private final boolean hasStageUnits;

  private PlaneTable(int[] planes, double[] values, boolean hasStageUnits) {
    this.planes = planes;
    this.values = values;
    this.hasStageUnits = hasStageUnits;
  }

  public int size() {
    return planes.length / INDICES;
  }

  public boolean isEmpty() {
    return planes.length == 0;
  }

  /** Whether the positions are in a unit of the stage's own, which the file does not name. */
  public boolean hasStageUnits() {
    return hasStageUnits;
  }

  /** The t, c and z of a row, with 0 for y and x. */
  public Coords plane(int row) {
    int at = row * INDICES;
    return new Coords(planes[at], planes[at + 1], planes[at + 2], 0, 0);
  }

  /** NaN if it is not stated. */
  public double get(int row, Column column) {
    return values[row * WIDTH + column.ordinal()];
  }

  /** A value of the plane at t, c and z of 0; NaN if it is not stated. */
  public double first(Column column) {
    return !isEmpty() && plane(0).equals(Coords.ZEROS) ? get(0, column) : Double.NaN;
  }

  /** The values that a column states, in the rows' order. */
  public DoubleStream stated(Column column) {
    return IntStream.range(0, size())
        .mapToDouble(row -> get(row, column))
        .filter(value -> !Double.isNaN(value));
  }

  /** The table with each row moved to the planes that {@code to} gives it, which may be none. */
  public PlaneTable moved(Function<Coords, List<Coords>> to) {
    Builder moved = new Builder().stageUnits(hasStageUnits);
    for (int row = 0; row < size(); row++) {
      for (Coords plane : to.apply(plane(row))) {
        moved.add(plane.t(), plane.c(), plane.z());
        for (Column column : Column.ALL) {
          moved.set(column, get(row, column));
        }
      }
    }
    return moved.build();
  }

  /** The table with one column's values changed; NaN removes a value. */
  public PlaneTable changed(Column column, DoubleUnaryOperator change) {
    double[] changed = values.clone();
    for (int at = column.ordinal(); at < changed.length; at += WIDTH) {
      changed[at] = change.applyAsDouble(changed[at]);
    }
    return new PlaneTable(planes, changed, hasStageUnits).moved(List::of);
  }

  /** The rows that lie in an image. */
  public PlaneTable within(Coords shape) {
    Coords last = shape.minus(Coords.ONES);
    boolean isInside = IntStream.range(0, size()).allMatch(row -> plane(row).fitsIn(last));
    return isInside ? this : moved(plane -> plane.fitsIn(last) ? List.of(plane) : List.of());
  }

  /**
   * The time step that the first plane of each time point shows, if every time point has one, and
   * none is further than 5% of a step from where an even spacing puts it; otherwise NaN.
   */
  public double evenTimeStep(long timePoints) {
    double[] times =
        IntStream.range(0, size())
            .filter(row -> plane(row).c() == 0 && plane(row).z() == 0)
            .mapToDouble(row -> get(row, Column.TIME))
            .toArray();
    if (times.length < 2 || times.length != timePoints) {
      return Double.NaN;
    }
    double step = (times[times.length - 1] - times[0]) / (times.length - 1);
    boolean isEven =
        IntStream.range(0, times.length)
            .allMatch(t -> Math.abs(times[t] - times[0] - t * step) <= 0.05 * step);
    return isEven && step > 0 ? step : Double.NaN;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PlaneTable table
        && Arrays.equals(planes, table.planes)
        && Arrays.equals(values, table.values)
        && hasStageUnits == table.hasStageUnits;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return IntStream.range(0, Math.min(size(), 8))
        .mapToObj(
            row ->
                plane(row)
                    + Arrays.toString(Arrays.copyOfRange(values, row * WIDTH, (row + 1) * WIDTH)))
        .collect(Collectors.joining(" ", size() + " planes: ", hasStageUnits ? " (stage)" : ""));
  }

  /** Takes rows in any order. Of two for one plane the first counts, and empty rows are dropped. */
  public static final class Builder {
    private int[] planes = new int[0];
    private double[] values = new double[0];
    private int size;
    private boolean hasStageUnits;

    /** Starts a plane's row, which {@link #set} then fills. */
    public Builder add(long t, long c, long z) {
      if (size * INDICES == planes.length) {
        planes = Arrays.copyOf(planes, (size + size / 2 + 1) * INDICES);
        values = Arrays.copyOf(values, planes.length / INDICES * WIDTH);
      }
      // An index that is out of range becomes one that lies in no image.
      int at = size * INDICES;
      for (long index : new long[] {t, c, z}) {
        planes[at++] = index < 0 ? Integer.MAX_VALUE : (int) Math.min(index, Integer.MAX_VALUE);
      }
      Arrays.fill(values, size * WIDTH, (size + 1) * WIDTH, Double.NaN);
      size++;
      return this;
    }

    /** Sets a value of the last row. One that is not finite counts as not stated. */
    public Builder set(Column column, double value) {
      values[(size - 1) * WIDTH + column.ordinal()] = Double.isFinite(value) ? value : Double.NaN;
      return this;
    }

    /** See {@link PlaneTable#hasStageUnits}. */
    public Builder stageUnits(boolean stageUnits) {
      hasStageUnits = stageUnits;
      return this;
    }

    public PlaneTable build() {
      List<Integer> rows = new ArrayList<>();
      boolean hasPositions = false;
      for (int row = 0; row < size; row++) {
        if (statesAny(row, Column.TIME)) {
          rows.add(row);
          hasPositions |= statesAny(row, Column.POSITION_Z);
        }
      }
      rows.sort(this::compare);
      int[] keptPlanes = new int[rows.size() * INDICES];
      double[] keptValues = new double[rows.size() * WIDTH];
      int kept = 0;
      for (int at = 0; at < rows.size(); at++) {
        int row = rows.get(at);
        if (at == 0 || compare(rows.get(at - 1), row) != 0) {
          System.arraycopy(planes, row * INDICES, keptPlanes, kept * INDICES, INDICES);
          System.arraycopy(values, row * WIDTH, keptValues, kept++ * WIDTH, WIDTH);
        }
      }
      return new PlaneTable(
          Arrays.copyOf(keptPlanes, kept * INDICES),
          Arrays.copyOf(keptValues, kept * WIDTH),
          hasStageUnits && hasPositions);
    }

    private boolean statesAny(int row, Column from) {
      for (int at = row * WIDTH + from.ordinal(); at < (row + 1) * WIDTH; at++) {
        if (!Double.isNaN(values[at])) {
          return true;
        }
      }
      return false;
    }

    private int compare(int a, int b) {
      return Arrays.compare(
          planes, a * INDICES, (a + 1) * INDICES, planes, b * INDICES, (b + 1) * INDICES);
    }
  }
}
