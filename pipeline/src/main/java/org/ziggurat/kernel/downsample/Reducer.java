package org.ziggurat.kernel.downsample;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;
import org.ziggurat.util.simd.VectorSwitch;

/** Reduces a region of one level into the next. Each thread needs its own. */
public final class Reducer {
  private final VoxelType type;
  private final ScalarReduction scalar;
  private final RowKernel kernel;

  /** The scalar kernel does the voxels that the faster one leaves. */
  Reducer(VoxelType type, Downsample method, Optional<RowKernel> faster) {
    this.type = type;
    scalar = new ScalarReduction(type, method);
    kernel = faster.orElse(scalar);
  }

  public static Reducer fastest(VoxelType type, Downsample method) {
    Optional<RowKernel> vectors =
        VectorSwitch.isReached() ? VectorReduction.find(type, method) : Optional.empty();
    return new Reducer(
        type,
        method,
        vectors.filter(_ -> VectorReduction.isFast(type)).or(() -> WordMean.find(type, method)));
  }

  /**
   * Writes the voxels {@code region.cells(step)} of {@code coarse}.
   *
   * @param region starts at a multiple of {@code step}, and ends at one or at the image's edge
   * @param step 1 or 2 along z, y and x
   */
  public void reduce(Block fine, Box region, Coords step, Block coarse) {
    Box target = region.cells(step);
    long planeBytes = fine.box().shape().y() * fine.box().shape().x() * type.bytes();
    Coords size = region.shape();
    Coords planes = new Coords(size.t(), size.c(), target.shape().z(), 1, 1);
    for (Coords plane : Box.at(target.min(), planes).positions()) {
      Coords first = plane.times(step);
      long from = fine.offsetOf(first);
      long to = coarse.offsetOf(plane);
      // In 2D a plane is paired with itself. A separate mean for that case saves almost nothing.
      long dz = step.z() == 2 && first.z() + 1 < region.max().z() ? planeBytes : 0;
      reducePlane(fine, from, dz, size, step, coarse, to);
    }
  }

  private void reducePlane(
      Block fine, long from, long dz, Coords size, Coords step, Block coarse, long to) {
    long rowBytes = fine.box().shape().x() * type.bytes();
    long coarseRowBytes = coarse.box().shape().x() * type.bytes();
    long end = from + size.y() * rowBytes;
    long out = to;
    for (long row = from; row < end; row += step.y() * rowBytes, out += coarseRowBytes) {
      long dy = step.y() == 2 && row + rowBytes < end ? rowBytes : 0;
      reduceRow(fine.voxels(), row, dy, dz, coarse.voxels(), out, (int) size.x(), step.x() == 2);
    }
  }

  private void reduceRow(
      MemorySegment in,
      long from,
      long dy,
      long dz,
      MemorySegment out,
      long to,
      int width,
      boolean halve) {
    long bytes = type.bytes();
    int pairs = halve ? width / 2 : 0;
    int done = kernel.reduce(in, from, dy, dz, out, to, pairs);
    if (done < pairs) {
      scalar.reduce(in, from + 2 * bytes * done, dy, dz, out, to + bytes * done, pairs - done);
    }
    for (int x = 2 * pairs; x < width; x++) {
      long bits = scalar.window(in, from / bytes + x, 0, dy / bytes, dz / bytes);
      type.setBits(out, to / bytes + x - pairs, bits);
    }
  }
}
