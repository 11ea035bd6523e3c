package org.ziggurat.operation.projection;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Projection;

/**
 * Cuts a box into columns that run through the whole stack, and reads each column slab by slab. No
 * cut passes through a stored block, so each is decoded once.
 */
final class ProjectionReader implements Source.Reader {
  /** Enough for a long read from each plane, while the totals stay in the processor's cache. */
  private static final long SLAB_VOXELS = 1 << 18;

  @SuppressWarnings("MustBeClosedChecker") // Closed with the reader.
  private final Arena arena = Arena.ofShared();

  private final Source stack;
  private final Source.Reader reader;
  private final Layout layout;
  private final VoxelType type;
  private final Coords slab;
  private final MemorySegment voxels;
  private final Totals totals;

  ProjectionReader(Source stack, Projection method, ReadMeter meter) {
    this.stack = stack;
    layout = stack.layout();
    type = stack.info().type();
    slab = slabOf(stack);
    Coords largest = slab.min(stack.info().shape());
    voxels = arena.allocate(largest.volume() * type.bytes(), 64);
    totals = new Totals(type, method, largest.with(Axis.Z, 1).volume(), arena);
    reader = stack.newReader(meter);
  }

  /** The memory of one instance, without the stack's own reader. */
  static long memoryBytes(Source stack, Projection method) {
    Coords largest = slabOf(stack).min(stack.info().shape());
    VoxelType type = stack.info().type();
    return largest.volume() * type.bytes()
        + Totals.memoryBytes(type, method, largest.with(Axis.Z, 1).volume());
  }

  /** What is read at once: whole blocks, first along x, then y, then z. */
  static Coords slabOf(Source stack) {
    Coords slab = stack.layout().block();
    Coords blocks = stack.info().shape().ceilDiv(slab);
    for (Axis axis : Axis.SPATIAL.reversed()) {
      long count = Math.clamp(SLAB_VOXELS / slab.volume(), 1, blocks.get(axis));
      slab = slab.with(axis, slab.get(axis) * count);
    }
    return slab;
  }

  @Override
  public void read(Block into) {
    Box all = into.box().with(Axis.Z, 0, stack.info().shape().z());
    Coords corner =
        all.min()
            .minus(layout.origin())
            .floorDiv(layout.block())
            .times(layout.block())
            .plus(layout.origin());
    Coords slabs = all.max().minus(corner).ceilDiv(slab);
    for (Coords column : Box.of(slabs.with(Axis.Z, 1)).positions()) {
      Box flat = Box.cell(column, slab).translate(corner).with(Axis.Z, 0, 1).intersect(into.box());
      long[] planes = new long[Math.toIntExact(flat.shape().t() * flat.shape().c())];
      totals.clear(flat.volume());
      for (long z = 0; z < slabs.z(); z++) {
        add(Box.cell(column.with(Axis.Z, z), slab).translate(corner).intersect(all), planes);
      }
      store(flat, planes, into);
    }
  }

  /** Adds a slab, and counts the planes of each of its time points and channels. */
  private void add(Box box, long[] planes) {
    reader.read(new Block(box, type, voxels));
    Coords size = box.shape();
    long area = size.y() * size.x();
    Coords onePlane = Coords.zyx(1, size.y(), size.x());
    long index = 0;
    for (Coords start : Box.at(box.min(), size.floorDiv(onePlane)).positions()) {
      int volume = (int) (index / size.z());
      if (stack.isAcquired(Box.at(start, onePlane))) {
        totals.add(voxels, index * area, volume * area, area);
        planes[volume]++;
      }
      index++;
    }
  }

  private void store(Box flat, long[] planes, Block into) {
    Coords size = flat.shape();
    long row = 0;
    for (Coords start : Box.at(flat.min(), size.with(Axis.X, 1)).positions()) {
      MemorySegment target =
          into.voxels().asSlice(into.offsetOf(start), size.x() * into.type().bytes());
      totals.store(row * size.x(), planes[(int) (row / size.y())], target, into.type());
      row++;
    }
  }

  @Override
  public void close() {
    if (arena.scope().isAlive()) {
      try (arena) {
        reader.close();
      }
    }
  }
}
