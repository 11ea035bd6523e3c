package org.ziggurat.kernel.statistics;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.VectorSwitch;

/** The least and greatest finite values seen so far. Not thread-safe. */
public final class Range {
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  public boolean isEmpty() {
    return min > max;
  }

  public double min() {
    return min;
  }

  public double max() {
    return max;
  }

  void include(double value) {
    if (Double.isFinite(value)) {
      min = value < min ? value : min;
      max = value > max ? value : max;
    }
  }

  void include(Range other) {
    include(other.min);
    include(other.max);
  }

  /** Includes {@code count} voxels, from the index {@code first}. */
  void include(VoxelType type, MemorySegment voxels, long first, long count) {
    long done =
        VectorSwitch.isReached() && VectorRange.isFast(type)
            ? VectorRange.include(this, type, voxels, first, count)
            : WordRange.include(this, type, voxels, first, count);
    includeScalar(type, voxels, first + done, count - done);
  }

  void includeScalar(VoxelType type, MemorySegment voxels, long first, long count) {
    for (long i = 0; i < count; i++) {
      include(type.getDouble(voxels, first + i));
    }
  }
}
