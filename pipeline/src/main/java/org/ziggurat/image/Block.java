package org.ziggurat.image;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * A box and its voxels: dense, little-endian, with x fastest. The block does not own its memory.
 *
 * @param voxels is cut to the box's size, so a larger buffer may be passed
 */
public record Block(Box box, VoxelType type, MemorySegment voxels) {
  public Block {
    voxels = voxels.asSlice(0, Math.multiplyExact(box.volume(), (long) type.bytes()));
  }

  /** A block of zeros that lives as long as the arena. */
  public static Block allocate(Box box, VoxelType type, Arena arena) {
    return new Block(box, type, arena.allocate(box.volume() * type.bytes(), 64));
  }

  /** Where the voxel at an image position starts in {@link #voxels()}, in bytes. */
  public long offsetOf(Coords position) {
    return box.shape().indexOf(position.minus(box.min())) * type.bytes();
  }

  public double valueAt(Coords position) {
    return type.getDouble(voxels, offsetOf(position) / type.bytes());
  }

  /** The same memory, standing for a box that is moved by an offset. */
  public Block translate(Coords offset) {
    return new Block(box.translate(offset), type, voxels);
  }

  /** Copies the voxels that both blocks cover, and leaves the rest alone. */
  public void copyFrom(Block other) {
    Box shared = box.intersect(other.box);
    long rowBytes = shared.shape().x() * type.bytes();
    long rows = shared.shape().y();
    long fromStride = other.box.shape().x() * type.bytes();
    long toStride = box.shape().x() * type.bytes();
    if (rowBytes == fromStride && rowBytes == toStride) {
      rowBytes *= rows;
      rows = 1;
    }
    for (Coords plane : planesOf(shared)) {
      copyRows(
          other.voxels,
          other.offsetOf(plane),
          fromStride,
          offsetOf(plane),
          toStride,
          rowBytes,
          rows);
    }
  }

  private void copyRows(
      MemorySegment source,
      long from,
      long fromStride,
      long to,
      long toStride,
      long rowBytes,
      long rows) {
    // The loop has no counter, because the JIT would waste time unrolling a counted loop.
    long end = to + rows * toStride;
    for (long in = from, out = to; out != end; in += fromStride, out += toStride) {
      SegmentCopies.copy(source, in, voxels, out, rowBytes);
    }
  }

  /** Sets every voxel to some bits. */
  public void fill(long bits) {
    if (voxels.byteSize() > 0) {
      type.setBits(voxels, 0, bits);
    }
    for (long done = type.bytes(); done < voxels.byteSize(); done *= 2) {
      MemorySegment.copy(voxels, 0, voxels, done, Math.min(done, voxels.byteSize() - done));
    }
  }

  /** Sets the voxels in a region to zero. */
  public void clear(Box region) {
    Box shared = box.intersect(region);
    long rowBytes = shared.shape().x() * type.bytes();
    long stride = box.shape().x() * type.bytes();
    for (Coords plane : planesOf(shared)) {
      long start = offsetOf(plane);
      for (long row = 0; row < shared.shape().y(); row++) {
        voxels.asSlice(start + row * stride, rowBytes).fill((byte) 0);
      }
    }
  }

  /** The first voxel of each y,x plane. */
  private static Iterable<Coords> planesOf(Box region) {
    Coords size = region.shape();
    Coords planes = new Coords(size.t(), size.c(), size.z(), 1, 1).min(size);
    return Box.at(region.min(), planes).positions();
  }
}
