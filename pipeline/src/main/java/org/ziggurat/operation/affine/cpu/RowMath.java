package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.kernel.Spline;

/**
 * The arithmetic of resampling, one value at a time: the definition that its subclasses and the
 * OpenCL kernels match bit for bit. Rows are given by their indices in one working memory, which
 * holds floats or doubles. Every product and sum is rounded to that precision, and none is fused.
 */
class RowMath {
  /** How many elements past a row's end a kernel may read or write in the working memory. */
  static final int OVERRUN = 16;

  /** No row is longer. Such a run stays in the fastest cache, and its kernel is soon compiled. */
  static final int RUN = 1024;

  final MemorySegment memory;
  final VoxelType type;

  /** The range of an integer type. */
  final double least;

  final double most;

  private final boolean single;
  private final int bits;
  private final double[] weightsZ = new double[4];
  private final double[] weightsY = new double[4];
  private final double[] weightsX = new double[4];

  RowMath(Sampling sampling, MemorySegment memory) {
    this.memory = memory;
    type = sampling.type();
    single = sampling.isSingle();
    bits = sampling.bits();
    double values = Math.scalb(1.0, type.bytes() * Byte.SIZE);
    least = type.isUnsigned() ? 0 : -values / 2;
    most = least + values - 1;
  }

  /** Turns voxels into floating point. */
  void widen(MemorySegment voxels, long from, long to, int length) {
    for (int i = 0; i < length; i++) {
      set(to + i, type.getDouble(voxels, from + i));
    }
  }

  /**
   * Turns floating point into voxels: clamped, with ties to even. Every NaN becomes the same one,
   * and -0 becomes 0.
   */
  void narrow(long from, MemorySegment voxels, long to, int length) {
    for (int i = 0; i < length; i++) {
      type.setBits(voxels, to + i, bitsOf(get(from + i) + 0.0));
    }
  }

  private long bitsOf(double value) {
    double whole = Math.clamp(Math.rint(value), least, most);
    return switch (type) {
      case FLOAT32 -> Float.floatToIntBits((float) value);
      case FLOAT64 -> Double.doubleToLongBits(value);
      case UINT64 -> whole < 0x1p63 ? (long) whole : (long) (whole - 0x1p63) + Long.MIN_VALUE;
      default -> (long) whole;
    };
  }

  /** Adds up an even number of weighted rows, in their order. */
  void sum(long[] starts, double[] weights, int count, long to, int length) {
    for (int i = 0; i < length; i++) {
      double sum = 0;
      for (int row = 0; row < count; row++) {
        sum = add(sum, round(weights[row]), get(starts[row] + i));
      }
      set(to + i, sum);
    }
  }

  /** Interpolates at each position of an output row. */
  void sample(RowCursor cursor, long to) {
    for (int i = 0; i < cursor.length; i++) {
      long z = cursor.z + i * cursor.stepZ;
      long y = cursor.y + i * cursor.stepY;
      long x = cursor.x + i * cursor.stepX;
      weigh(z, cursor.tapsZ, weightsZ);
      weigh(y, cursor.tapsY, weightsY);
      weigh(x, cursor.tapsX, weightsX);
      double value = 0;
      for (int tap = 0; tap < cursor.tapsX; tap++) {
        value = add(value, weightsX[tap], column(cursor, cursor.indexOf(z, y, x) + tap));
      }
      set(to + i, value);
    }
  }

  private double column(RowCursor cursor, long first) {
    double sum = 0;
    for (int z = 0; z < cursor.tapsZ; z++) {
      for (int y = 0; y < cursor.tapsY; y++) {
        double value = get(first + z * cursor.planeStride + y * cursor.rowStride);
        sum = add(sum, round(weightsZ[z] * weightsY[y]), value);
      }
    }
    return sum;
  }

  /** Gives the weight of each tap at a position. */
  final void weigh(long position, int taps, double[] weights) {
    double fraction =
        single ? fraction(position, bits) : (double) (position << -bits >>> 11) * 0x1p-53;
    if (taps < 4) {
      weights[0] = taps == 1 ? 1 : 1 - fraction;
      weights[1] = fraction;
      return;
    }
    for (int tap = 0; tap < 4; tap++) {
      weights[tap] = 0;
      for (int term = 0; term < 4; term++) {
        weights[tap] = add(round(Spline.coefficient(term, tap)), weights[tap], fraction);
      }
    }
  }

  /** As much of a position's fraction as a float holds exactly. */
  static float fraction(long position, int bits) {
    return (int) (position << -bits >>> -Sampling.SINGLE_BITS) * 0x1p-24f;
  }

  private double add(double sum, double weight, double value) {
    return round(sum + round(weight * value));
  }

  /** A double has over twice a float's digits, so rounding twice gives what floats would. */
  private double round(double value) {
    return single ? (float) value : value;
  }

  private double get(long index) {
    return single ? memory.getAtIndex(JAVA_FLOAT, index) : memory.getAtIndex(JAVA_DOUBLE, index);
  }

  private void set(long index, double value) {
    if (single) {
      memory.setAtIndex(JAVA_FLOAT, index, (float) value);
    } else {
      memory.setAtIndex(JAVA_DOUBLE, index, value);
    }
  }
}
