package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Spacing;

/**
 * An affine map from an array's indices to some named axes.
 *
 * @param dimensions the array's axes
 * @param rows for each output, a factor for each dimension and then a shift
 */
record AxesMap(List<NgffAxis> dimensions, List<NgffAxis> outputs, List<double[]> rows) {
  static AxesMap identity(List<NgffAxis> axes) {
    List<double[]> rows = new ArrayList<>();
    for (int d = 0; d < axes.size(); d++) {
      rows.add(new double[axes.size() + 1]);
      rows.getLast()[d] = 1;
    }
    return new AxesMap(axes, axes, rows);
  }

  /**
   * This map, followed by a matrix. Outputs that the matrix does not name stay as they are, and an
   * axis that it takes and that is not among them is at zero.
   *
   * @param matrix for each of {@code to}, a factor for each of {@code from} and then a shift
   */
  AxesMap then(List<NgffAxis> from, List<NgffAxis> to, List<double[]> matrix) {
    List<NgffAxis> axes = new ArrayList<>();
    List<double[]> product = new ArrayList<>();
    for (int r = 0; r < to.size(); r++) {
      double[] row = new double[dimensions.size() + 1];
      for (int k = 0; k < from.size(); k++) {
        int index = from.equals(outputs) ? k : NgffAxis.indexOf(from.get(k).name(), outputs);
        for (int column = 0; index >= 0 && column < row.length; column++) {
          row[column] += matrix.get(r)[k] == 0 ? 0 : matrix.get(r)[k] * rows.get(index)[column];
        }
      }
      row[dimensions.size()] += matrix.get(r)[from.size()];
      product.add(row);
      axes.add(withUnit(to.get(r)));
    }
    for (int index = 0; index < outputs.size(); index++) {
      String name = outputs.get(index).name();
      if (NgffAxis.indexOf(name, from) < 0 && NgffAxis.indexOf(name, to) < 0) {
        axes.add(outputs.get(index));
        product.add(rows.get(index));
      }
    }
    return new AxesMap(dimensions, axes, product);
  }

  /** SpatialData writes {@code unit} where it knows of none, which leaves an axis its own. */
  private NgffAxis withUnit(NgffAxis axis) {
    int before = NgffAxis.indexOf(axis.name(), outputs);
    boolean isStated = !axis.unit().isEmpty() && !axis.unit().equals("unit");
    return isStated || before < 0 ? axis : new NgffAxis(axis.name(), outputs.get(before).unit());
  }

  /** The step along a dimension, in a map that only scales and shifts. */
  double scale(int dimension) {
    int row = rowOf(dimension);
    return row < 0 ? 1 : rows.get(row)[dimension];
  }

  double shift(int dimension) {
    int row = rowOf(dimension);
    return row < 0 ? 0 : rows.get(row)[dimensions.size()];
  }

  double voxelVolume() {
    return IntStream.range(0, dimensions.size())
        .mapToDouble(d -> Math.abs(scale(d)))
        .reduce(1, (a, b) -> a * b);
  }

  /** The output of a dimension's name or, where the outputs have other names, of its position. */
  private int rowOf(int dimension) {
    int named = NgffAxis.indexOf(dimensions.get(dimension).name(), outputs);
    boolean inPlace =
        dimension < outputs.size()
            && outputs.get(dimension).name().equals(dimensions.get(dimension).name());
    return inPlace || (named < 0 && outputs.size() == dimensions.size()) ? dimension : named;
  }

  /** The map of z, y and x, in micrometres along the axes whose unit is a length. */
  Affine toSpace(AxisOrder order) {
    Affine map = new Affine((row, column) -> entry(order, Axis.SPATIAL.get(row), column));
    if (dimensionOf(order, Axis.Z) >= 0 || (map.get(0, 1) == 0 && map.get(0, 2) == 0)) {
      return map;
    }
    // A plane that is tilted into z gets its normal as its own z.
    double[] normal = new double[3];
    Arrays.setAll(
        normal,
        r ->
            map.get((r + 1) % 3, 1) * map.get((r + 2) % 3, 2)
                - map.get((r + 2) % 3, 1) * map.get((r + 1) % 3, 2));
    double length = Math.hypot(normal[0], Math.hypot(normal[1], normal[2]));
    return new Affine((row, column) -> column == 0 ? normal[row] / length : map.get(row, column));
  }

  private double entry(AxisOrder order, Axis axis, int column) {
    int row = rowOf(order, axis);
    int d =
        column == Affine.SHIFT ? dimensions.size() : dimensionOf(order, Axis.SPATIAL.get(column));
    if (row < 0 || d < 0) {
      return column == Axis.SPATIAL.indexOf(axis) ? 1 : 0;
    }
    double length = Units.micrometres(rows.get(row)[d], outputs.get(row).unit());
    return Double.isNaN(length) ? rows.get(row)[d] : length;
  }

  /** The time step, and for z, y and x only whether {@link #toSpace} is in micrometres. */
  Calibration units(AxisOrder order) {
    Calibration units = Calibration.NONE;
    for (Axis axis : Axis.ALL) {
      int d = dimensionOf(order, axis);
      if (d >= 0 && rowOf(d) >= 0) {
        String unit = outputs.get(rowOf(d)).unit();
        boolean isLength = !Double.isNaN(Units.micrometres(1, unit));
        units =
            units.with(
                axis,
                axis == Axis.T
                    ? Spacings.of(axis, scale(d), shift(d), unit)
                    : new Spacing(1, 0, isLength));
      }
    }
    return units;
  }

  /** Whether time runs backwards, or positions depend on it or on the channel. */
  boolean movesBeyondSpace(AxisOrder order) {
    int t = dimensionOf(order, Axis.T);
    boolean moves = t >= 0 && scale(t) < 0;
    for (Axis axis : Axis.SPATIAL) {
      int row = rowOf(order, axis);
      for (int d : List.of(t, dimensionOf(order, Axis.C))) {
        moves |= row >= 0 && d >= 0 && rows.get(row)[d] != 0;
      }
    }
    return moves;
  }

  private int rowOf(AxisOrder order, Axis axis) {
    int d = dimensionOf(order, axis);
    return d >= 0 ? rowOf(d) : NgffAxis.indexOf(axis.letter(), outputs);
  }

  /** The dimension of an axis; -1 if there is none, or the metadata names no axes. */
  int dimensionOf(AxisOrder order, Axis axis) {
    return order.dimension(axis) < dimensions.size() ? order.dimension(axis) : -1;
  }
}
