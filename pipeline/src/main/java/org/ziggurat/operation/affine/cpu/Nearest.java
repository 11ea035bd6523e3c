package org.ziggurat.operation.affine.cpu;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;

/** Copies voxels of any type, bit for bit. */
final class Nearest implements TileKernel {
  private final Line line;
  private final VoxelType type;
  private final boolean wholeRows;

  Nearest(Sampling sampling) {
    line = new Line(sampling);
    type = sampling.type();
    wholeRows = sampling.course() == Sampling.Course.SHEAR;
  }

  @Override
  public void compute(Block footprint, Box tile, Block into) {
    MemorySegment from = footprint.voxels();
    line.through(0, footprint.box().shape());
    line.forEachRow(
        tile, into, wholeRows ? (to, at) -> copy(from, to, at) : (to, at) -> pick(from, to, at));
  }

  private void copy(MemorySegment from, MemorySegment to, long at) {
    long bytes = type.bytes();
    MemorySegment.copy(
        from, line.indexOf(line.z, line.y, line.x) * bytes, to, at * bytes, line.length * bytes);
  }

  private void pick(MemorySegment from, MemorySegment to, long at) {
    long z = line.z;
    long y = line.y;
    long x = line.x;
    for (int i = 0; i < line.length; i++) {
      type.setBits(to, at + i, type.getBits(from, line.indexOf(z, y, x)));
      z += line.stepZ;
      y += line.stepY;
      x += line.stepX;
    }
  }
}
