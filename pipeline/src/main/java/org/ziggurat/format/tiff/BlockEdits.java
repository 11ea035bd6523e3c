package org.ziggurat.format.tiff;

import static org.ziggurat.format.tiff.SampleUnpacker.SHORT;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Changes the voxels of one page's part of a block, in place. */
final class BlockEdits {
  private BlockEdits() {}

  /** Sets unsigned voxels to their greatest value. */
  static void whiten(Block block, Box region) {
    forEachRow(block, region, row -> row.fill((byte) -1));
  }

  /** Turns uint16 voxels into the int16 ones that are 32768 less. */
  static void subtractOffset(Block block, Box region) {
    forEachRow(
        block,
        region,
        row -> {
          for (long i = 0, count = row.byteSize() / 2; i < count; i++) {
            row.setAtIndex(SHORT, i, (short) (row.getAtIndex(SHORT, i) ^ 0x8000));
          }
        });
  }

  private static void forEachRow(Block block, Box region, Consumer<MemorySegment> change) {
    Box shared = block.box().intersect(region);
    if (shared.isEmpty()) {
      return;
    }
    long rowBytes = shared.shape().x() * block.type().bytes();
    for (Coords start : shared.with(Axis.X, shared.min().x(), shared.min().x() + 1).positions()) {
      change.accept(block.voxels().asSlice(block.offsetOf(start), rowBytes));
    }
  }
}
