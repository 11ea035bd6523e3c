package org.ziggurat.operation.affine.kernel;

import org.ziggurat.image.Affine;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Interpolation;

/**
 * Where in the source each output voxel lies, and which source voxels it is made from.
 *
 * <p>Positions are fixed-point {@code long}s, so stepping along a row gives exactly what starting
 * anywhere else would. An axis on which every position is a voxel's centre is not interpolated.
 */
public final class Sampling {
  public static final int Z = 0;
  public static final int Y = 1;
  public static final int X = 2;

  /** The bits of a position's fraction that single precision keeps. */
  public static final int SINGLE_BITS = 24;

  /** How far from the source's first voxel a position may be. */
  public static final double FURTHEST = 1L << 32;

  private static final double NEARLY_WHOLE = 1e-11;

  /**
   * The direction in which an output row runs through the source, which decides the order of the
   * sums.
   */
  public enum Direction {
    /** Along a source row, voxel for voxel. Sums z and y, then x. */
    SHEAR,
    /** Along a source row, at the same x positions as every other row. Sums x, then z and y. */
    SCALE,
    /** Any other way. Sums z and y, then x. */
    OBLIQUE
  }

  private final VoxelType type;
  private final int bits;
  private final long[] entries = new long[12];
  private final int[] taps = new int[3];

  /**
   * The map runs from output voxels to source voxels, and its reach is at most {@link #FURTHEST}.
   */
  public Sampling(
      Affine toSource, Coords outputShape, Interpolation interpolation, VoxelType type) {
    this.type = type;
    bits = 60 - Math.getExponent(reach(toSource, outputShape) + 64);
    for (int axis = Z; axis <= X; axis++) {
      boolean whole = true;
      for (int column = 0; column < 4; column++) {
        double entry = toSource.get(axis, column);
        boolean snaps = Math.abs(entry - Math.rint(entry)) < NEARLY_WHOLE;
        entries[axis * 4 + column] = Math.round(Math.scalb(snaps ? Math.rint(entry) : entry, bits));
        whole &= snaps;
      }
      taps[axis] =
          whole || interpolation == Interpolation.NEAREST
              ? 1
              : interpolation == Interpolation.LINEAR ? 2 : 4;
      // Kernels round positions down; these halves make that a rounding to the nearest.
      entries[axis * 4 + Affine.SHIFT] += taps[axis] == 1 ? 1L << (bits - 1) : 0;
      entries[axis * 4 + Affine.SHIFT] +=
          taps[axis] == 1 || isSingle() ? 1L << (bits - SINGLE_BITS - 1) : 0;
    }
  }

  /** A bound on the size of every position, in voxels. */
  public static double reach(Affine toSource, Coords outputShape) {
    Affine sizes = new Affine((row, column) -> Math.abs(toSource.get(row, column)));
    double[] corner = {
      (double) outputShape.z(), (double) outputShape.y(), (double) outputShape.x()
    };
    return Math.max(
        sizes.apply(Z, corner), Math.max(sizes.apply(Y, corner), sizes.apply(X, corner)));
  }

  public VoxelType type() {
    return type;
  }

  /** Whether single precision is enough for the voxel type. */
  public boolean isSingle() {
    return type.bytes() <= 2 || type == VoxelType.FLOAT32;
  }

  /** How many of a position's bits are its fraction. */
  public int bits() {
    return bits;
  }

  /** How many source voxels along an axis are weighed: 1, 2 or 4. */
  public int taps(int axis) {
    return taps[axis];
  }

  /** The most taps on any axis. With one, voxels are copied and no arithmetic touches them. */
  public int mostTaps() {
    return Math.max(taps[Z], Math.max(taps[Y], taps[X]));
  }

  /** How far the spline's prefilter reaches along an axis; 0 where there is none. */
  public int halo(int axis) {
    return taps[axis] < 4 ? 0 : Spline.radius(isSingle());
  }

  /** How far the position on a source axis moves with one voxel along an output axis. */
  public long step(int sourceAxis, int outputAxis) {
    return entries[sourceAxis * 4 + outputAxis];
  }

  public Direction direction() {
    if (step(Z, X) != 0 || step(Y, X) != 0) {
      return Direction.OBLIQUE;
    }
    if (step(X, X) == 1L << bits) {
      return Direction.SHEAR;
    }
    return step(X, Z) == 0 && step(X, Y) == 0 ? Direction.SCALE : Direction.OBLIQUE;
  }

  /**
   * The position of a tile's first voxel in the tile's {@link #footprint}. Its whole part is the
   * index of the first tap, once the prefilter has taken the halo away.
   */
  public long start(int axis, Box tile) {
    return position(axis, tile.min()) - (lowest(axis, tile) << bits);
  }

  /** All that a tile is computed from. It may reach outside the source, where voxels are zero. */
  public Box footprint(Box tile) {
    Coords min = tile.min();
    Coords max = tile.max();
    return new Box(
        new Coords(min.t(), min.c(), first(Z, tile), first(Y, tile), first(X, tile)),
        new Coords(max.t(), max.c(), end(Z, tile), end(Y, tile), end(X, tile)));
  }

  /** No tile of this shape has a larger footprint, wherever it lies. */
  public Coords largestFootprint(Coords tile) {
    return Coords.zyx(largestSide(Z, tile), largestSide(Y, tile), largestSide(X, tile));
  }

  private long largestSide(int axis, Coords tile) {
    long span = travel(axis, tile, 1) - travel(axis, tile, -1);
    return Math.ceilDiv(span, 1L << bits) + taps[axis] + 2L * halo(axis);
  }

  private long first(int axis, Box tile) {
    return lowest(axis, tile) - (taps[axis] == 4 ? 1 : 0) - halo(axis);
  }

  private long end(int axis, Box tile) {
    long highest = (position(axis, tile.min()) + travel(axis, tile.shape(), 1)) >> bits;
    return highest + 1 + taps[axis] / 2 + halo(axis);
  }

  private long lowest(int axis, Box tile) {
    return (position(axis, tile.min()) + travel(axis, tile.shape(), -1)) >> bits;
  }

  private long position(int axis, Coords voxel) {
    return step(axis, Z) * voxel.z()
        + step(axis, Y) * voxel.y()
        + step(axis, X) * voxel.x()
        + step(axis, Affine.SHIFT);
  }

  /** The furthest that a position gets from a tile's first, in the direction of the sign. */
  private long travel(int axis, Coords tile, int sign) {
    return sign
        * (Math.max(0, sign * step(axis, Z)) * (tile.z() - 1)
            + Math.max(0, sign * step(axis, Y)) * (tile.y() - 1)
            + Math.max(0, sign * step(axis, X)) * (tile.x() - 1));
  }
}
