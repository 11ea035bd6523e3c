package org.ziggurat.kernel.downsample;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;

/** Every method for every voxel type, one window at a time. Not thread-safe. */
final class ScalarReduction implements RowKernel {
  private final VoxelType type;
  private final Downsample method;
  private final long[] window = new long[8];

  ScalarReduction(VoxelType type, Downsample method) {
    this.type = type;
    this.method = method;
  }

  @Override
  public int reduce(
      MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
    int shift = Integer.numberOfTrailingZeros(type.bytes());
    for (int i = 0; i < count; i++) {
      long bits = window(in, (from >> shift) + 2L * i, 1, dy >> shift, dz >> shift);
      type.setBits(out, (to >> shift) + i, bits);
    }
    return count;
  }

  /** The result for one window. Here the offsets count voxels. */
  long window(MemorySegment in, long first, long dx, long dy, long dz) {
    if (method == Downsample.NEAREST) {
      return type.getBits(in, first);
    }
    int size = dz == 0 ? 4 : 8;
    for (int i = 0; i < size; i += 2) {
      long row = first + (i >> 1 & 1) * dy + (i >> 2) * dz;
      window[i] = type.getBits(in, row);
      window[i + 1] = type.getBits(in, row + dx);
    }
    return switch (method) {
      case MODE -> mode(size);
      case MAX -> max(size);
      default -> type.isFloat() ? floatMean(size) : integerMean(size);
    };
  }

  /** Sums quotients and remainders apart, so that 64-bit values cannot overflow. */
  private long integerMean(int size) {
    int shift = Integer.numberOfTrailingZeros(size);
    long quotient = 0;
    long remainder = 0;
    for (int i = 0; i < size; i++) {
      quotient += type == VoxelType.UINT64 ? window[i] >>> shift : window[i] >> shift;
      remainder += window[i] & (size - 1);
    }
    quotient += remainder >> shift;
    remainder &= size - 1;
    return quotient + ((remainder + size / 2 - 1 + (quotient & 1)) >> shift);
  }

  /** Adds in pairs, in double precision, in the order that the vector kernel shares. */
  private long floatMean(int size) {
    double sum = planeSum(0, 1) + planeSum(size - 4, 1);
    double mean = Double.isFinite(sum) ? sum / 8 : planeSum(0, 0.125) + planeSum(size - 4, 0.125);
    return floatBits(mean);
  }

  private double planeSum(int first, double scale) {
    return (type.toDouble(window[first]) * scale + type.toDouble(window[first + 1]) * scale)
        + (type.toDouble(window[first + 2]) * scale + type.toDouble(window[first + 3]) * scale);
  }

  private long max(int size) {
    long best = type.isFloat() ? floatBits(Double.NEGATIVE_INFINITY) : window[0];
    for (int i = 0; i < size; i++) {
      boolean isNumber = !type.isFloat() || !Double.isNaN(type.toDouble(window[i]));
      if (isNumber && compare(window[i], best) > 0) {
        best = window[i];
      }
    }
    return best;
  }

  private long mode(int size) {
    long best = window[0];
    int bestCount = 0;
    // Counting forwards from each voxel is enough: a value's first voxel sees all of them.
    for (int i = 0; size - i >= Math.max(bestCount, 1); i++) {
      int count = 1;
      for (int j = i + 1; j < size; j++) {
        count +=
            window[i] == window[j] || (type.isFloat() && compare(window[i], window[j]) == 0)
                ? 1
                : 0;
      }
      if (count > bestCount || (count == bestCount && compare(window[i], best) < 0)) {
        best = window[i];
        bestCount = count;
      }
      if (bestCount > size / 2) {
        break;
      }
    }
    return best;
  }

  private int compare(long a, long b) {
    if (type.isFloat()) {
      // Adding zero makes the two zeros one value.
      return Double.compare(type.toDouble(a) + 0.0, type.toDouble(b) + 0.0);
    }
    return type == VoxelType.UINT64 ? Long.compareUnsigned(a, b) : Long.compare(a, b);
  }

  private long floatBits(double value) {
    return type == VoxelType.FLOAT32
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }
}
