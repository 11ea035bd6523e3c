package org.ziggurat.operation.affine.kernel;

import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/** Chooses the shape in which output is computed. */
public final class TileSizer {
  /** No deeper or taller than a usual chunk, so that tiles do not decide the engine's steps. */
  private static final Coords LARGEST = Coords.zyx(32, 256, 512);

  /** Starting a row costs about as much as this many voxels. */
  private static final long ROW_COST = 96;

  private TileSizer() {}

  /**
   * Doubles a tile, each time along the axis that leaves the least work for each voxel.
   *
   * @param mostVoxels bounds {@link #workingVoxels}, unless a single voxel needs more
   */
  public static Coords choose(Sampling sampling, Coords outputShape, long mostVoxels) {
    Coords tile = Coords.ONES;
    for (Coords before = null; !tile.equals(before); ) {
      before = tile;
      double least = Double.MAX_VALUE;
      for (Axis axis : Axis.SPATIAL.reversed()) {
        Coords larger = before.with(axis, before.get(axis) * 2).min(outputShape).min(LARGEST);
        if (!larger.equals(before)
            && workingVoxels(sampling, larger) <= mostVoxels
            && cost(sampling, larger) < least) {
          least = cost(sampling, larger);
          tile = larger;
        }
      }
    }
    return tile;
  }

  /** Room for a tile, for its footprint, or for the footprint once it is resampled along x. */
  public static long workingVoxels(Sampling sampling, Coords tile) {
    Coords footprint = sampling.largestFootprint(tile);
    long width =
        Math.max(footprint.x(), sampling.direction() == Sampling.Direction.SCALE ? tile.x() : 0);
    return (long)
        Math.max(
            (double) footprint.z() * (double) footprint.y() * (double) width,
            (double) tile.volume());
  }

  private static double cost(Sampling sampling, Coords tile) {
    return (work(sampling.largestFootprint(tile)) + work(tile)) / (double) tile.volume();
  }

  private static double work(Coords shape) {
    return (double) (shape.z() * shape.y() * (shape.x() + ROW_COST));
  }
}
