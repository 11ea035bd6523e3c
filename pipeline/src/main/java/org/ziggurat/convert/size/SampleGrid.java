package org.ziggurat.convert.size;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.plan.Pyramid;

/**
 * Where an image is sampled.
 *
 * @param sample what is compressed as a unit: a chunk, or a part of a large one
 * @param region what is read as a unit: as many samples as share the source's blocks
 * @param regionCost the bytes that are decoded to read one region
 */
record SampleGrid(Box bounds, Coords sample, Coords region, long regionCost) {
  /** So many regions keep the error near a tenth, even where much of an image is empty. */
  private static final int USUAL_REGIONS = 48;

  /** Smaller samples would compress worse than their chunks. */
  private static final long LEAST_SAMPLE_BYTES = 128 << 10;

  private static final long MOST_REGION_BYTES = 16L << 20;
  private static final double GOLDEN_RATIO = 0.618033988749895;

  /**
   * The grid for a pyramid.
   *
   * @param effortBytes about how much of the image may be decoded
   * @param memoryBytes the conversion's budget
   */
  static SampleGrid of(Pyramid pyramid, Layout source, long effortBytes, long memoryBytes) {
    int voxelBytes = pyramid.info().type().bytes();
    Box bounds = pyramid.info().bounds();
    long mostRegion = Math.min(MOST_REGION_BYTES, memoryBytes / 4) / voxelBytes;
    long least = LEAST_SAMPLE_BYTES / voxelBytes;
    long most = Math.max(least, Math.min(effortBytes / USUAL_REGIONS / voxelBytes, mostRegion / 4));
    Coords sample = pyramid.levels().getFirst().chunk();
    // Each further plane may cost a further block. Two are kept, to be reduced together.
    while (sample.z() > 2
        && sample.volume() > (sample.z() > source.block().z() ? 2 * least : most)) {
      sample = halved(sample, Axis.Z);
    }
    while (sample.volume() > most) {
      sample = halved(sample, sample.y() > sample.x() ? Axis.Y : Axis.X);
    }
    Coords count = source.block().min(bounds.shape()).ceilDiv(sample);
    for (Axis axis : Axis.ALL) {
      while (count.get(axis) > 1 && count.times(sample).volume() > mostRegion) {
        count = halved(count, axis);
      }
    }
    Coords region = count.times(sample);
    // A row of raw pixels is read only in part.
    Coords block = source.block().y() == 1 ? source.block().min(region) : source.block();
    Coords decoded = region.ceilDiv(block).times(block).min(bounds.shape());
    return new SampleGrid(bounds, sample, region, decoded.volume() * voxelBytes);
  }

  private static Coords halved(Coords shape, Axis axis) {
    return shape.with(axis, Math.ceilDiv(shape.get(axis), 2));
  }

  /**
   * As many regions as the effort allows, and at least one. Each lies in its own equal share of the
   * image, at a place that varies from share to share, so that no pattern in the image is followed.
   */
  List<Box> regions(long effortBytes) {
    Coords grid = bounds.cells(region).shape();
    long count =
        Math.min(grid.volume(), Math.clamp(effortBytes / regionCost, 1, 8 * USUAL_REGIONS));
    List<Box> regions = new ArrayList<>();
    for (int share = 0; share < count; share++) {
      double place = (share + (0.5 + share * GOLDEN_RATIO) % 1) / (double) count;
      Coords index = grid.positionOf((long) (place * (double) grid.volume()));
      regions.add(Box.cell(index, region).intersect(bounds));
    }
    return regions;
  }
}
