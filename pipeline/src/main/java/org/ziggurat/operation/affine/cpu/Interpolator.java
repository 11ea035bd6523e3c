package org.ziggurat.operation.affine.cpu;

import static org.ziggurat.operation.affine.cpu.RowMath.RUN;
import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.kernel.Spline;
import org.ziggurat.operation.affine.kernel.TileSizer;

/**
 * Linear and cubic resampling, built from {@link RowMath}. A footprint is widened to floating point
 * and prefiltered; where rows run along the source's, each is then a weighted sum of whole rows.
 */
final class Interpolator implements TileKernel {
  private final Sampling sampling;
  private final Sampling.Direction direction;
  private final RowMath rows;
  private final RowCursor cursor;
  private final RowCursor alongX;
  private final double[] prefilter;
  private final double[] weightsZ = new double[4];
  private final double[] weightsY = new double[4];
  private final double[] weights = new double[16];
  private final long[] starts;

  // Indices in the working memory: two rows, then two volumes that swap roles after each pass.
  private final long partial;
  private final long result;
  private long volume;
  private long spare;

  Interpolator(Sampling sampling, Coords tile, CpuBackend.Kernels kernels, Arena arena) {
    this.sampling = sampling;
    direction = sampling.direction();
    MemorySegment memory = arena.allocate(memoryBytes(sampling, tile), 64);
    rows =
        switch (kernels) {
          case SCALAR -> new RowMath(sampling, memory);
          case LOOPS -> new ArrayRowMath(sampling, memory);
          case VECTORS ->
              sampling.mostTaps() == 4
                  ? CubicRowMath.of(sampling, memory)
                  : VectorRowMath.of(sampling, memory);
        };
    cursor = new RowCursor(sampling);
    alongX = RowCursor.alongX(sampling);
    double[] byDistance = Spline.prefilter(sampling.isSingle());
    prefilter = new double[2 * byDistance.length];
    Arrays.setAll(prefilter, tap -> byDistance[byDistance.length - 1 - tap / 2]);
    starts = new long[prefilter.length];
    partial = 0;
    result = padded(RUN);
    volume = 2 * padded(RUN);
    spare = volume + padded(TileSizer.workingVoxels(sampling, tile));
  }

  static long memoryBytes(Sampling sampling, Coords tile) {
    long elements = 2 * padded(RUN) + 2 * padded(TileSizer.workingVoxels(sampling, tile));
    return elements * (sampling.isSingle() ? Float.BYTES : Double.BYTES);
  }

  private static long padded(long elements) {
    return (Math.ceilDiv(elements, RowMath.OVERRUN) + 1) * RowMath.OVERRUN;
  }

  @Override
  public void compute(Block footprint, Box tile, Block into) {
    Coords shape = footprint.box().shape();
    long count = shape.volume();
    for (long done = 0; done < count; done += RUN) {
      rows.widen(footprint.voxels(), done, volume + done, (int) Math.min(RUN, count - done));
    }
    Coords valid = shape;
    for (int axis = Z; axis <= X; axis++) {
      valid = sampling.halo(axis) == 0 ? valid : prefilter(axis, shape, valid);
    }
    if (direction == Sampling.Direction.SCALE) {
      resampleAlongX(tile, shape, valid);
      shape = shape.with(Axis.X, tile.shape().x());
    }
    cursor.setFootprint(volume, shape);
    cursor.forEachRow(tile, into, this::computeRow);
  }

  /**
   * Filters one axis. The result keeps the strides, and starts where the halo ended.
   *
   * @return how much of it is valid
   */
  private Coords prefilter(int axis, Coords shape, Coords valid) {
    int radius = sampling.halo(axis);
    Axis along = Axis.SPATIAL.get(axis);
    Coords left = valid.with(along, valid.get(along) - 2L * radius);
    long plane = shape.y() * shape.x();
    long stride = axis == Z ? plane : axis == Y ? shape.x() : 1;
    long count = (left.y() - 1) * shape.x() + left.x();
    long runs = Math.ceilDiv(count, RUN);
    for (long step = 0; step < runs * left.z(); step++) {
      // Going along the filtered axis finds all but one of the taps' rows in the cache.
      long z = axis == Z ? step % left.z() : step / runs;
      long done = RUN * (axis == Z ? step / left.z() : step % runs);
      long at = z * plane + done;
      convolve(
          volume + at + radius * stride, stride, spare + at, (int) Math.min(RUN, count - done));
    }
    swap();
    return left;
  }

  /** Takes the voxels in pairs, from the furthest inwards, so that small terms are not lost. */
  private void convolve(long centre, long stride, long to, int length) {
    for (int tap = 0; tap < prefilter.length; tap += 2) {
      int reach = (prefilter.length - tap) / 2 - 1;
      starts[tap] = centre - reach * stride;
      starts[tap + 1] = centre + reach * stride;
    }
    rows.sum(starts, prefilter, prefilter.length, to, length);
  }

  /** Resamples each source row once, for all the output rows that use it. */
  private void resampleAlongX(Box tile, Coords shape, Coords valid) {
    alongX.x = sampling.start(X, tile);
    alongX.length = (int) tile.shape().x();
    for (long z = 0; z < valid.z(); z++) {
      for (long row = z * shape.y(); row < z * shape.y() + valid.y(); row++) {
        alongX.origin = volume + row * shape.x();
        rows.sample(alongX, spare + row * alongX.length);
      }
    }
    swap();
  }

  private void swap() {
    long old = volume;
    volume = spare;
    spare = old;
  }

  private void computeRow(MemorySegment voxels, long at) {
    long row = result;
    if (direction == Sampling.Direction.OBLIQUE) {
      rows.sample(cursor, result);
    } else if (direction == Sampling.Direction.SCALE) {
      row = sumRows(cursor.indexOf(cursor.z, cursor.y, 0), cursor.length);
    } else {
      row =
          shift(
              sumRows(
                  cursor.indexOf(cursor.z, cursor.y, cursor.x), cursor.length + cursor.tapsX - 1));
    }
    rows.narrow(row, voxels, at, cursor.length);
  }

  /** Interpolates along z and y, and returns the resulting row's index. */
  private long sumRows(long first, int length) {
    if (cursor.tapsZ * cursor.tapsY == 1) {
      return first;
    }
    rows.weigh(cursor.z, cursor.tapsZ, weightsZ);
    rows.weigh(cursor.y, cursor.tapsY, weightsY);
    int count = 0;
    for (int z = 0; z < cursor.tapsZ; z++) {
      for (int y = 0; y < cursor.tapsY; y++) {
        starts[count] = first + z * cursor.planeStride + y * cursor.rowStride;
        weights[count++] = weightsZ[z] * weightsY[y];
      }
    }
    rows.sum(starts, weights, count, partial, length);
    return partial;
  }

  /** Interpolates along x by the same fraction everywhere, and returns the result's index. */
  private long shift(long row) {
    if (cursor.tapsX == 1) {
      return row;
    }
    rows.weigh(cursor.x, cursor.tapsX, weights);
    for (int x = 0; x < cursor.tapsX; x++) {
      starts[x] = row + x;
    }
    rows.sum(starts, weights, cursor.tapsX, result, cursor.length);
    return result;
  }
}
