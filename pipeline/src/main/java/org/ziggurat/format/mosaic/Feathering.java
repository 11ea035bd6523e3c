package org.ziggurat.format.mosaic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * Lays a tile over earlier ones so that the result is their weighted mean. A tile's weight is the
 * product of the distances to its nearest edges in y and x. The earlier tiles' weights follow from
 * their places, so no sums are kept, and voxels on which tiles agree stay exact.
 */
final class Feathering {
  /** Longer overlaps are blended in runs of this length, which bounds the arrays. */
  private static final int RUN = 4096;

  private final VoxelRow above = new VoxelRow();
  private final VoxelRow below = new VoxelRow();
  private final double[] ownWeights = new double[RUN];
  private final double[] earlierWeights = new double[RUN];

  /**
   * Lays a part of a tile on a block. All boxes are in the fused image.
   *
   * @param earlier the places of the tiles that the block already holds, from left to right
   */
  void paint(Block part, Box place, List<Box> earlier, Block into) {
    Box shared = part.box().intersect(into.box());
    List<Box> touching = new ArrayList<>(earlier);
    touching.removeIf(other -> other.intersect(shared).isEmpty());
    if (touching.isEmpty()) {
      into.copyFrom(part);
      return;
    }
    Row row = new Row(part, place, into, new ArrayList<>());
    for (Coords start : Box.at(shared.min(), shared.shape().with(Axis.X, 1)).positions()) {
      row.earlier.clear();
      for (Box other : touching) {
        if (holdsRow(other, start)) {
          row.earlier.add(other);
        }
      }
      paintRow(row, start, shared.max().x());
    }
  }

  /** What a row is painted from and into, with the earlier tiles that hold a part of it. */
  private record Row(Block part, Box place, Block into, List<Box> earlier) {}

  private static boolean holdsRow(Box box, Coords at) {
    Coords min = box.min();
    Coords max = box.max();
    return min.y() <= at.y()
        && at.y() < max.y()
        && min.z() <= at.z()
        && at.z() < max.z()
        && min.t() <= at.t()
        && at.t() < max.t();
  }

  private void paintRow(Row row, Coords start, long end) {
    int bytes = row.into.type().bytes();
    // Where x = 0 would be in each block's memory.
    long from = row.part.offsetOf(start) - start.x() * bytes;
    long to = row.into.offsetOf(start) - start.x() * bytes;
    long x = start.x();
    for (int next = 0; x < end; next++) {
      Box other = next < row.earlier.size() ? row.earlier.get(next) : null;
      long alone = other == null ? end : Math.min(end, other.min().x());
      if (alone > x) {
        SegmentCopies.copy(
            row.part.voxels(),
            from + x * bytes,
            row.into.voxels(),
            to + x * bytes,
            (alone - x) * bytes);
        x = alone;
      }
      long covered = other == null ? end : Math.min(end, other.max().x());
      while (x < covered) {
        int count = (int) Math.min(RUN, covered - x);
        weigh(row, start.y(), x, count);
        mix(
            above.load(row.part, from + x * bytes, count),
            below.load(row.into, to + x * bytes, count),
            count);
        below.store(row.into, to + x * bytes, count);
        x += count;
      }
    }
  }

  private void weigh(Row row, long y, long x, int count) {
    Arrays.fill(ownWeights, 0, count, 0);
    Arrays.fill(earlierWeights, 0, count, 0);
    addWeights(row.place, y, x, count, ownWeights);
    for (Box other : row.earlier) {
      addWeights(other, y, x, count, earlierWeights);
    }
  }

  private static void addWeights(Box place, long y, long x, int count, double[] weights) {
    double height = (double) Math.min(y - place.min().y() + 1, place.max().y() - y);
    int left = (int) (place.min().x() - x);
    int right = (int) (place.max().x() - x);
    for (int i = Math.max(0, left), end = Math.min(count, right); i < end; i++) {
      weights[i] += height * Math.min(i - left + 1, right - i);
    }
  }

  private void mix(double[] values, double[] mean, int count) {
    for (int i = 0; i < count; i++) {
      double share = ownWeights[i] / (ownWeights[i] + earlierWeights[i]);
      double step = values[i] - mean[i];
      // An infinity's difference from another value is no number to take a share of.
      mean[i] += Double.isFinite(step) ? share * step : values[i];
    }
  }
}
