package org.ziggurat.kernel.downsample;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The mean of float32 voxels, adding in the order of {@link ScalarReduction}. */
final class FloatMean implements RowKernel {
  private static final ValueLayout.OfFloat FLOAT =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final int RUN = 512;

  private final float[] upper = new float[2 * RUN];
  private final float[] lower = new float[2 * RUN];
  private final double[] near = new double[RUN];
  private final double[] far = new double[RUN];
  private final float[] means = new float[RUN];

  @Override
  public int reduce(
      MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
    for (int done = 0; done < count; done += Math.min(RUN, count - done)) {
      int run = Math.min(RUN, count - done);
      sumRows(in, from + 8L * done, dy, near, run);
      if (dz != 0) {
        sumRows(in, from + 8L * done + dz, dy, far, run);
      }
      divide(near, dz == 0 ? near : far, means, run);
      MemorySegment.copy(means, 0, out, FLOAT, to + 4L * done, run);
    }
    return count;
  }

  private void sumRows(MemorySegment in, long at, long dy, double[] sums, int run) {
    MemorySegment.copy(in, FLOAT, at, upper, 0, 2 * run);
    MemorySegment.copy(in, FLOAT, at + dy, lower, 0, 2 * run);
    for (int i = 0; i < run; i++) {
      sums[i] =
          ((double) upper[2 * i] + upper[2 * i + 1]) + ((double) lower[2 * i] + lower[2 * i + 1]);
    }
  }

  private static void divide(double[] sums, double[] more, float[] means, int run) {
    for (int i = 0; i < run; i++) {
      float mean = (float) ((sums[i] + more[i]) * 0.125);
      // Which NaN a sum yields is the processor's choice; the output must not depend on that.
      means[i] = Float.isNaN(mean) ? Float.NaN : mean;
    }
  }
}
