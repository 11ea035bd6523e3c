package org.ziggurat.operation.affine.cpu;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;

/** Copies voxels of any type, bit for bit. */
final class NearestSampler implements TileKernel {
  private final RowCursor cursor;
  private final VoxelType type;
  private final boolean wholeRows;

  NearestSampler(Sampling sampling) {
    cursor = new RowCursor(sampling);
    type = sampling.type();
    wholeRows = sampling.direction() == Sampling.Direction.SHEAR;
  }

  @Override
  public void compute(Block footprint, Box tile, Block into) {
    MemorySegment from = footprint.voxels();
    cursor.setFootprint(0, footprint.box().shape());
    cursor.forEachRow(
        tile, into, wholeRows ? (to, at) -> copy(from, to, at) : (to, at) -> pick(from, to, at));
  }

  private void copy(MemorySegment from, MemorySegment to, long at) {
    long bytes = type.bytes();
    MemorySegment.copy(
        from,
        cursor.indexOf(cursor.z, cursor.y, cursor.x) * bytes,
        to,
        at * bytes,
        cursor.length * bytes);
  }

  private void pick(MemorySegment from, MemorySegment to, long at) {
    long z = cursor.z;
    long y = cursor.y;
    long x = cursor.x;
    for (int i = 0; i < cursor.length; i++) {
      type.setBits(to, at + i, type.getBits(from, cursor.indexOf(z, y, x)));
      z += cursor.stepZ;
      y += cursor.stepY;
      x += cursor.stepX;
    }
  }
}
