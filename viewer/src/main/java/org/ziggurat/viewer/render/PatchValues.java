package org.ziggurat.viewer.render;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;

/** One channel's values under each pixel of a patch. */
final class PatchValues {
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private final VoxelType type;
  private final MemorySegment voxels;
  private final int[] columns;
  private final int[] rows;

  /** The voxel under a pixel is at the sum of its column's and its row's offsets. */
  PatchValues(Block tile, int[] columns, int[] rows) {
    type = tile.type();
    voxels = tile.voxels();
    this.columns = columns;
    this.rows = rows;
  }

  double value(int x, int y) {
    return type.getDouble(voxels, rows[y] + columns[x]);
  }

  /** One row's values. The two commonest types have loops of their own, free of the switch. */
  void row(int y, double[] into) {
    long start = rows[y];
    switch (type) {
      case UINT8 -> {
        for (int x = 0; x < columns.length; x++) {
          into[x] = Byte.toUnsignedInt(voxels.get(JAVA_BYTE, start + columns[x]));
        }
      }
      case UINT16 -> {
        for (int x = 0; x < columns.length; x++) {
          into[x] = Short.toUnsignedInt(voxels.getAtIndex(SHORT, start + columns[x]));
        }
      }
      default -> {
        for (int x = 0; x < columns.length; x++) {
          into[x] = value(x, y);
        }
      }
    }
  }

  long bits(int x, int y) {
    return type.getBits(voxels, rows[y] + columns[x]);
  }

  /** Whether a row of pixels shows the same samples as the row above it. */
  boolean repeatsRow(int y) {
    return y > 0 && rows[y] == rows[y - 1];
  }
}
