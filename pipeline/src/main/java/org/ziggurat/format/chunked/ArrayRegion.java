package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import java.util.function.BiConsumer;
import org.ziggurat.image.VoxelType;

/**
 * A box of an array, and the place in a block where its values belong.
 *
 * @param offset where the box's first value goes in {@code voxels}, in voxels
 * @param strides the step in {@code voxels} along each dimension, in voxels
 */
public record ArrayRegion(
    Dims min, Dims size, MemorySegment voxels, VoxelType type, long offset, Dims strides) {

  /**
   * Visits the cells of a grid that this region touches, with each cell's index and the part of the
   * region in it, whose {@code min} is relative to the cell's corner.
   */
  public void forEachCell(Dims cell, BiConsumer<Dims, ArrayRegion> action) {
    Dims max = min.plus(size);
    Dims first = min.combine(cell, Math::floorDiv);
    Dims count = max.ceilDiv(cell).minus(first);
    for (long i = 0, cells = count.volume(); i < cells; i++) {
      Dims index = first.plus(count.positionOf(i));
      Dims corner = index.times(cell);
      Dims from = min.combine(corner, Math::max);
      Dims to = max.combine(corner.plus(cell), Math::min);
      long start = offset + from.minus(min).dot(strides);
      action.accept(
          index, new ArrayRegion(from.minus(corner), to.minus(from), voxels, type, start, strides));
    }
  }

  /** The region in these dimensions and this order. Those left out must have size 1. */
  public ArrayRegion select(Dims dimensions) {
    return new ArrayRegion(
        min.select(dimensions),
        size.select(dimensions),
        voxels,
        type,
        offset,
        strides.select(dimensions));
  }

  /** Fills the region from a dense array of the given shape, which must contain it. */
  public void copyFrom(MemorySegment values, Dims shape, StoredType element) {
    Dims steps = shape.strides(1);
    StridedCopy.copy(values, element, min.dot(steps), steps, this);
  }

  /** Fills the region from a dense array of the region's own size. */
  void copyAll(MemorySegment values, StoredType element) {
    StridedCopy.copy(values, element, 0, size.strides(1), this);
  }

  /** Sets every voxel to the same bits. */
  public void fill(long bits) {
    StridedCopy.fill(bits, this);
  }
}
