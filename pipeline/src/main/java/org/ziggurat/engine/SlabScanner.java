package org.ziggurat.engine;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Walks once through a block's memory, slab by slab, taking its CRC and giving each slab to a
 * visitor.
 *
 * <p>A slab fits a core's own cache, so only the first kernel to touch it waits for memory. A codec
 * shares that gain by calling {@link #advanceTo} for each piece that it is about to read. Taking
 * the range or the checksum earlier, as voxels are read, gains nothing: the wait for memory only
 * moves to the next kernel.
 */
final class SlabScanner {
  /** A slab is larger only if one row is, or the two rows or planes that are reduced together. */
  static final long SLAB_BYTES = 256 << 10;

  private final Block block;
  private final Consumer<Block> visitor;
  private final Coords slabShape;
  private final Iterator<Coords> slabs;
  private final CRC32C crc = new CRC32C();
  private long bytesDone;

  /** Slabs are cut at multiples of {@code step}, so that each can be reduced by itself. */
  SlabScanner(Block block, Coords step, Consumer<Block> visitor) {
    this.block = block;
    this.visitor = visitor;
    Coords shape = block.box().shape();
    slabShape = slabShape(shape, step, SLAB_BYTES / block.type().bytes());
    slabs = Box.of(shape.ceilDiv(slabShape)).positions().iterator();
  }

  private static Coords slabShape(Coords whole, Coords step, long voxels) {
    Coords shape = whole;
    for (Axis axis : List.of(Axis.T, Axis.C, Axis.Z, Axis.Y)) {
      long window = step.get(axis);
      long windows = Math.max(1, voxels / shape.with(axis, window).volume());
      shape = shape.with(axis, Math.min(whole.get(axis), windows * window));
      if (shape.get(axis) > 1) {
        break; // A cut along a later axis would leave gaps in memory.
      }
    }
    return shape;
  }

  /** Visits the remaining slabs that start before an offset in the block's memory. */
  void advanceTo(long offset) {
    while (bytesDone < offset && slabs.hasNext()) {
      Box box = Box.cell(slabs.next(), slabShape).translate(block.box().min());
      Block slab =
          new Block(box.intersect(block.box()), block.type(), block.voxels().asSlice(bytesDone));
      visitor.accept(slab);
      crc.update(slab.voxels().asByteBuffer());
      bytesDone += slab.voxels().byteSize();
    }
  }

  /** Visits what is left, and returns the CRC-32C of the whole block. */
  int finish() {
    advanceTo(Long.MAX_VALUE);
    return (int) crc.getValue();
  }
}
