package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * Linear resampling of 8- and 16-bit voxels along oblique rows, with the same results as {@link
 * RowMath#sample}. Fetching a voxel and its right-hand neighbour in one {@code int} is the only
 * work done a voxel at a time. The JIT vectorises all the other loops, each over a run of several
 * rows.
 */
final class PairSampler implements TileKernel {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);

  /** The arrays of such a run stay in the fastest cache. */
  private static final int RUN = 512;

  private final Sampling sampling;
  private final int bytes;
  private final FloatToInteger toInteger;
  private final byte[] source;

  /** For each axis, how far each voxel of a run is from its first, in fixed point. */
  private final long[][] offsets = new long[3][RUN];

  /** For each axis, the weights of its two taps. */
  private final float[][][] weights = new float[3][2][RUN];

  private final int[] strides = new int[3];
  private final int[] indices = new int[RUN];
  private final int[] pairs = new int[RUN];
  private final float[] left = new float[RUN];
  private final float[] right = new float[RUN];
  private int width;

  PairSampler(Sampling sampling, Coords tile) {
    this.sampling = sampling;
    bytes = sampling.type().bytes();
    toInteger = new FloatToInteger(sampling.type(), RUN);
    source = new byte[(int) memoryBytes(sampling, tile)];
  }

  static boolean applies(Sampling sampling, Coords tile) {
    return tile.x() <= RUN
        && sampling.direction() == Sampling.Direction.OBLIQUE
        && sampling.mostTaps() == 2
        && sampling.type().bytes() <= 2;
  }

  /** A footprint, and room for the last pair to overrun it. */
  static long memoryBytes(Sampling sampling, Coords tile) {
    return sampling.largestFootprint(tile).volume() * sampling.type().bytes() + Integer.BYTES;
  }

  @Override
  public void compute(Block footprint, Box tile, Block into) {
    MemorySegment voxels = footprint.voxels();
    MemorySegment.copy(voxels, JAVA_BYTE, 0, source, 0, (int) voxels.byteSize());
    strides[X] = bytes;
    strides[Y] = (int) footprint.box().shape().x() * strides[X];
    strides[Z] = (int) footprint.box().shape().y() * strides[Y];
    Coords shape = tile.shape();
    layOut((int) shape.x());
    long[] corner = {sampling.start(Z, tile), sampling.start(Y, tile), sampling.start(X, tile)};
    Coords whole = into.box().shape();
    long first = into.offsetOf(tile.min()) / bytes;
    for (int z = 0; z < shape.z(); z++) {
      for (int y = 0; y < shape.y(); y += RUN / width) {
        int rows = (int) Math.min(RUN / width, shape.y() - y);
        computeRun(corner, z, y, rows * width);
        toInteger.round(left, rows * width);
        for (int row = 0; row < rows; row++) {
          long to = first + (z * whole.y() + y + row) * whole.x();
          toInteger.store(row * width, into.voxels(), to, width);
        }
      }
    }
  }

  private void layOut(int rowLength) {
    for (int axis = Z; axis <= X && rowLength != width; axis++) {
      for (int i = 0; i < RUN; i++) {
        offsets[axis][i] =
            i / rowLength * sampling.step(axis, Y) + i % rowLength * sampling.step(axis, X);
      }
    }
    width = rowLength;
  }

  /** Leaves the values in {@code left}. */
  private void computeRun(long[] corner, int z, int y, int length) {
    Arrays.fill(indices, 0);
    for (int axis = Z; axis <= X; axis++) {
      long start = corner[axis] + z * sampling.step(axis, Z) + y * sampling.step(axis, Y);
      locate(offsets[axis], start, sampling.bits(), strides[axis], indices, length);
      float unit = sampling.taps(axis) == 1 ? 0 : 0x1p-24f;
      weigh(
          offsets[axis], start, sampling.bits(), unit, weights[axis][0], weights[axis][1], length);
    }
    Arrays.fill(left, 0);
    Arrays.fill(right, 0);
    for (int tapZ = 0; tapZ < sampling.taps(Z); tapZ++) {
      for (int tapY = 0; tapY < sampling.taps(Y); tapY++) {
        fetch(source, indices, tapZ * strides[Z] + tapY * strides[Y], pairs, length);
        add(weights[Z][tapZ], weights[Y][tapY], 32 - 8 * bytes, left, length);
        add(weights[Z][tapZ], weights[Y][tapY], 32 - 16 * bytes, right, length);
      }
    }
    mix(left, weights[X][0], right, weights[X][1], length);
  }

  private static void locate(
      long[] offsets, long start, int bits, int stride, int[] indices, int length) {
    for (int i = 0; i < length; i++) {
      indices[i] += (int) ((start + offsets[i]) >>> bits) * stride;
    }
  }

  private static void weigh(
      long[] offsets, long start, int bits, float unit, float[] near, float[] far, int length) {
    for (int i = 0; i < length; i++) {
      float fraction = (int) ((start + offsets[i]) << -bits >>> -Sampling.SINGLE_BITS) * unit;
      near[i] = 1 - fraction;
      far[i] = fraction;
    }
  }

  private static void fetch(byte[] source, int[] indices, int tap, int[] pairs, int length) {
    for (int i = 0; i < length; i++) {
      pairs[i] = (int) INTS.get(source, indices[i] + tap);
    }
  }

  /** Adds one voxel of each pair: the one that a shift by {@code up} brings to the top. */
  private void add(float[] byZ, float[] byY, int up, float[] sums, int length) {
    int[] both = pairs;
    int down = 32 - 8 * bytes;
    int mask = toInteger.valueMask;
    for (int i = 0; i < length; i++) {
      sums[i] += byZ[i] * byY[i] * (float) (both[i] << up >> down & mask);
    }
  }

  private static void mix(float[] left, float[] near, float[] right, float[] far, int length) {
    for (int i = 0; i < length; i++) {
      left[i] = near[i] * left[i] + far[i] * right[i];
    }
  }
}
