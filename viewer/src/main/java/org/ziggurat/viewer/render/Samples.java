package org.ziggurat.viewer.render;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;

/** One channel's values under each pixel of a patch. */
final class Samples {
  private final VoxelType type;
  private final MemorySegment voxels;
  private final int[] columns;
  private final int[] rows;

  /** The voxel under a pixel is at the sum of its column's and its row's offsets. */
  Samples(Block tile, int[] columns, int[] rows) {
    type = tile.type();
    voxels = tile.voxels();
    this.columns = columns;
    this.rows = rows;
  }

  double value(int x, int y) {
    return type.getDouble(voxels, rows[y] + columns[x]);
  }

  long bits(int x, int y) {
    return type.getBits(voxels, rows[y] + columns[x]);
  }

  /** Whether a row of pixels shows the same samples as the row above it. */
  boolean repeatsRow(int y) {
    return y > 0 && rows[y] == rows[y - 1];
  }
}
