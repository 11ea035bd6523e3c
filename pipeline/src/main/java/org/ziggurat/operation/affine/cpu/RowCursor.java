package org.ziggurat.operation.affine.cpu;

import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * Where one output row lies in its footprint. One instance is moved from row to row, and from tile
 * to tile.
 */
final class RowCursor {
  final int bits;
  final int tapsZ;
  final int tapsY;
  final int tapsX;

  /** From one voxel of the row to the next, in fixed point. */
  final long stepZ;

  final long stepY;
  final long stepX;

  /** The position of the row's first voxel. */
  long z;

  long y;
  long x;

  /** Where the footprint starts in its memory, and its strides; all in elements. */
  long origin;

  long planeStride;
  long rowStride;

  int length;

  private final Sampling sampling;

  /** Called with the cursor on each row of a tile. */
  @FunctionalInterface
  interface RowAction {
    /** {@code at} is the row's index in the block's voxels. */
    void compute(MemorySegment voxels, long at);
  }

  RowCursor(Sampling sampling) {
    this(sampling, sampling.taps(Z), sampling.taps(Y));
  }

  private RowCursor(Sampling sampling, int tapsZ, int tapsY) {
    this.sampling = sampling;
    this.tapsZ = tapsZ;
    this.tapsY = tapsY;
    tapsX = sampling.taps(X);
    bits = sampling.bits();
    stepZ = sampling.step(Z, X);
    stepY = sampling.step(Y, X);
    stepX = sampling.step(X, X);
  }

  /** A cursor that interpolates along x alone. */
  static RowCursor alongX(Sampling sampling) {
    return new RowCursor(sampling, 1, 1);
  }

  /** Sets the start and the shape of the footprint. */
  void setFootprint(long start, Coords shape) {
    origin = start;
    rowStride = shape.x();
    planeStride = shape.y() * shape.x();
  }

  /** The index of the first tap at a position. */
  long indexOf(long atZ, long atY, long atX) {
    return origin + (atZ >> bits) * planeStride + (atY >> bits) * rowStride + (atX >> bits);
  }

  void forEachRow(Box tile, Block into, RowAction action) {
    Coords shape = tile.shape();
    Coords whole = into.box().shape();
    long first = into.offsetOf(tile.min()) / into.type().bytes();
    long startZ = sampling.start(Z, tile);
    long startY = sampling.start(Y, tile);
    long startX = sampling.start(X, tile);
    length = (int) shape.x();
    for (long plane = 0; plane < shape.z(); plane++) {
      z = startZ + plane * sampling.step(Z, Z);
      y = startY + plane * sampling.step(Y, Z);
      x = startX + plane * sampling.step(X, Z);
      for (long row = 0; row < shape.y(); row++) {
        action.compute(into.voxels(), first + (plane * whole.y() + row) * whole.x());
        z += sampling.step(Z, Y);
        y += sampling.step(Y, Y);
        x += sampling.step(X, Y);
      }
    }
  }
}
