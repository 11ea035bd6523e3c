package org.ziggurat.image;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An affine map of z,y,x positions. Axes are numbered 0 for z to 2 for x. Immutable. */
public final class Affine {
  public static final Affine IDENTITY = scaling(1, 1, 1);

  /** The column that holds the translation. */
  public static final int SHIFT = 3;

  private final double[] entries = new double[12];

  /** Gives one entry of a matrix. */
  @FunctionalInterface
  public interface Entries {
    double at(int row, int column);
  }

  public Affine(Entries source) {
    Arrays.setAll(entries, index -> source.at(index / 4, index % 4) + 0.0); // Never -0, for equals.
  }

  /** From 12 numbers, row by row. */
  public static Affine of(List<Double> rows) {
    return new Affine((row, column) -> rows.get(row * 4 + column));
  }

  public static Affine scaling(double... factors) {
    return new Affine((row, column) -> row == column ? factors[row] : 0);
  }

  public static Affine translation(double... shift) {
    return new Affine((row, column) -> column == SHIFT ? shift[row] : row == column ? 1 : 0);
  }

  /** Turns one axis towards another. Quarter turns are exact. */
  public static Affine rotation(int from, int towards, double degrees) {
    double radians = Math.toRadians(degrees % 360);
    boolean quarters = degrees % 90 == 0;
    double cos = quarters ? Math.rint(StrictMath.cos(radians)) : StrictMath.cos(radians);
    double sin = quarters ? Math.rint(StrictMath.sin(radians)) : StrictMath.sin(radians);
    return IDENTITY
        .with(from, from, cos)
        .with(towards, from, sin)
        .with(from, towards, -sin)
        .with(towards, towards, cos);
  }

  public double get(int row, int column) {
    return entries[row * 4 + column];
  }

  public Affine with(int row, int column, double value) {
    return new Affine((r, c) -> r == row && c == column ? value : get(r, c));
  }

  /** This map, followed by another. */
  public Affine then(Affine next) {
    return new Affine(
        (row, column) ->
            next.get(row, 0) * get(0, column)
                + next.get(row, 1) * get(1, column)
                + next.get(row, 2) * get(2, column)
                + (column == SHIFT ? next.get(row, SHIFT) : 0));
  }

  /** The same map about the outer corner of the first voxel, instead of about its centre. */
  public Affine aboutCorner() {
    return translation(0.5, 0.5, 0.5).then(this).then(translation(-0.5, -0.5, -0.5));
  }

  /** One coordinate of a point's image. */
  public double apply(int row, double... point) {
    return get(row, 0) * point[0]
        + get(row, 1) * point[1]
        + get(row, 2) * point[2]
        + get(row, SHIFT);
  }

  /** Whether it flattens space, as far as doubles can tell. */
  public boolean isSingular() {
    double largest = 1;
    for (int row = 0; row < 3; row++) {
      largest *= Math.abs(get(row, 0)) + Math.abs(get(row, 1)) + Math.abs(get(row, 2));
    }
    return !(Math.abs(determinant()) > largest * 1e-10);
  }

  public Affine inverse() {
    double determinant = determinant();
    return translation(-get(0, SHIFT), -get(1, SHIFT), -get(2, SHIFT))
        .then(
            new Affine(
                (row, column) ->
                    column == SHIFT
                        ? 0
                        : cofactor(/* row= */ column, /* column= */ row) / determinant));
  }

  /** The 12 numbers, row by row. */
  public List<Double> toList() {
    return Arrays.stream(entries).boxed().toList();
  }

  /** Whether it only scales, mirrors and shifts each axis by itself. */
  public boolean isDiagonal() {
    return equals(new Affine((row, at) -> at == row || at == SHIFT ? get(row, at) : 0));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Affine affine && Arrays.equals(entries, affine.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(entries);
  }

  @Override
  public String toString() {
    return Arrays.toString(entries);
  }

  private double determinant() {
    return get(0, 0) * cofactor(0, 0) + get(0, 1) * cofactor(0, 1) + get(0, 2) * cofactor(0, 2);
  }

  private double cofactor(int row, int column) {
    return get((row + 1) % 3, (column + 1) % 3) * get((row + 2) % 3, (column + 2) % 3)
        - get((row + 1) % 3, (column + 2) % 3) * get((row + 2) % 3, (column + 1) % 3);
  }
}
