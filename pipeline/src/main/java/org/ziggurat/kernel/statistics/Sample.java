package org.ziggurat.kernel.statistics;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.CompileEarly;

/** Every so many voxels of a box, which is given to it run by run. Not thread-safe. */
final class Sample {
  /** With long calls the JIT would compile the loop a second time. */
  private static final int BATCH = 64;

  final double[] values;
  private final long stride;
  private int taken;

  /** How many voxels come before the next that is taken. */
  private long skip;

  /** Each box starts at a voxel of its own, so that the sample does not keep to a few columns. */
  Sample(Box box, long stride) {
    this.stride = stride;
    skip = Math.floorMod((box.min().hashCode() * 0x9E3779B1L) >> 16, stride);
    values = new double[(int) Math.max(0, Math.ceilDiv(box.volume() - skip, stride))];
  }

  /** Takes its share of {@code count} voxels, from the index {@code first}. */
  void include(VoxelType type, MemorySegment voxels, long first, long count) {
    while (skip < count) {
      take(type, voxels, first, Math.min(count, skip + BATCH * stride));
    }
    skip -= count;
  }

  @CompileEarly(CompileEarly.SCALAR)
  private void take(VoxelType type, MemorySegment voxels, long first, long end) {
    for (; skip < end; skip += stride) {
      values[taken++] = type.getDouble(voxels, first + skip);
    }
  }
}
