package org.ziggurat.format.vsi;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/**
 * Which of t, c and z a stack's dimensions beyond x and y are.
 *
 * @param axes for each dimension; any for one of size 1
 * @param grid the number of planes along t, c and z, with a colour plane as one channel
 */
record VsiAxes(List<Long> sizes, List<Axis> axes, Coords grid) {
  static VsiAxes of(VsiStack stack, List<Long> sizes, StoragePath file) {
    List<Axis> axes = new ArrayList<>();
    Coords grid = Coords.ONES;
    for (long size : sizes) {
      Optional<Axis> axis = stack.axisOf(axes.size());
      if (size != 1) {
        if (axis.isEmpty() || grid.get(axis.get()) != 1) {
          throw stack.variant("with a dimension other than one each of time, channel and depth");
        }
        grid = grid.with(axis.get(), size);
      }
      axes.add(axis.orElse(Axis.T));
    }
    Limits.checkShape(file, grid);
    Limits.checkPieces(file, grid.volume());
    return new VsiAxes(sizes, axes, grid);
  }

  /** The plane that has these indices along the first few dimensions; nothing if there is none. */
  Optional<Coords> plane(int dimensions, IntToLongFunction indices) {
    Coords plane = Coords.ZEROS;
    for (int k = 0; k < dimensions; k++) {
      long index = indices.applyAsLong(k);
      if (index < 0 || index >= (k < sizes.size() ? sizes.get(k) : 1)) {
        return Optional.empty();
      }
      plane = index == 0 ? plane : plane.with(axes.get(k), index);
    }
    return Optional.of(plane);
  }

  /** The plane that has this number, when the first dimension runs fastest. */
  Optional<Coords> plane(long number) {
    long[] indices = new long[sizes.size()];
    long rest = number;
    for (int k = 0; k < indices.length; k++) {
      indices[k] = rest % sizes.get(k);
      rest /= sizes.get(k);
    }
    return rest == 0 ? plane(indices.length, k -> indices[k]) : Optional.empty();
  }
}
