package org.ziggurat.viewer.tile;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** Shrinks voxels to a grid's samples, each the mean of a window at its corner. For one thread. */
final class Sampler {
  private static final ValueLayout.OfShort WORD =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private short[] words = new short[0];
  private byte[] bytes = new byte[0];
  private int[] whole = new int[0];
  private double[] real = new double[0];

  /** Sets some samples of a tile. A window at the edge covers only the voxels that exist. */
  void fill(Block tile, Box samples, Block dense, TileGrid grid) {
    VoxelType type = tile.type();
    Coords stride = grid.stride();
    Coords window = grid.window();
    long width = dense.box().shape().x();
    for (Coords row : Box.at(samples.min(), samples.shape().with(Axis.X, 1)).positions()) {
      Coords corner = row.times(stride);
      MemorySegment into = tile.voxels().asSlice(tile.offsetOf(row));
      if (window.equals(Coords.ONES)) {
        pick(type, dense.voxels().asSlice(dense.offsetOf(corner)), width, stride.x(), into);
      } else {
        Box rows = Box.at(corner, window.with(Axis.X, 1)).intersect(dense.box());
        sum(dense, rows, (int) width);
        average(type, (int) width, grid, rows.volume(), into);
      }
    }
  }

  private static void pick(
      VoxelType type, MemorySegment row, long width, long step, MemorySegment into) {
    for (long x = 0, sample = 0; x < width; x += step, sample++) {
      type.setBits(into, sample, type.getBits(row, x));
    }
  }

  /** The two commonest types are added as whole numbers, in loops that the JIT vectorises. */
  private static boolean isNarrow(VoxelType type) {
    return type == VoxelType.UINT8 || type == VoxelType.UINT16;
  }

  /** Adds up the rows that start in a box, column by column. */
  private void sum(Block dense, Box rows, int width) {
    if (real.length < width) {
      bytes = new byte[width];
      words = new short[width];
      whole = new int[width];
      real = new double[width];
    }
    if (isNarrow(dense.type())) {
      Arrays.fill(whole, 0, width, 0);
    } else {
      Arrays.fill(real, 0, width, 0);
    }
    for (Coords start : rows.positions()) {
      long offset = dense.offsetOf(start);
      switch (dense.type()) {
        case UINT8 -> addBytes(dense.voxels(), offset, width);
        case UINT16 -> addWords(dense.voxels(), offset, width);
        default -> addAny(dense.type(), dense.voxels().asSlice(offset), width);
      }
    }
  }

  private void addBytes(MemorySegment voxels, long offset, int width) {
    MemorySegment.copy(voxels, JAVA_BYTE, offset, bytes, 0, width);
    for (int x = 0; x < width; x++) {
      whole[x] += bytes[x] & 0xFF;
    }
  }

  private void addWords(MemorySegment voxels, long offset, int width) {
    MemorySegment.copy(voxels, WORD, offset, words, 0, width);
    for (int x = 0; x < width; x++) {
      whole[x] += words[x] & 0xFFFF;
    }
  }

  private void addAny(VoxelType type, MemorySegment row, int width) {
    for (int x = 0; x < width; x++) {
      real[x] += type.getDouble(row, x);
    }
  }

  private void average(VoxelType type, int width, TileGrid grid, long rows, MemorySegment into) {
    long step = grid.stride().x();
    long window = grid.window().x();
    boolean narrow = isNarrow(type);
    for (long from = 0, sample = 0; from < width; from += step, sample++) {
      int to = (int) Math.min(width, from + window);
      double total = narrow ? total(whole, (int) from, to) : total(real, (int) from, to);
      type.setBits(into, sample, bitsOf(type, total / (double) (rows * (to - from))));
    }
  }

  private static int total(int[] sums, int from, int to) {
    int total = 0;
    for (int x = from; x < to; x++) {
      total += sums[x];
    }
    return total;
  }

  private static double total(double[] sums, int from, int to) {
    double total = 0;
    for (int x = from; x < to; x++) {
      total += sums[x];
    }
    return total;
  }

  private static long bitsOf(VoxelType type, double value) {
    return switch (type) {
      case FLOAT32 -> Float.floatToIntBits((float) value);
      case FLOAT64 -> Double.doubleToLongBits(value);
      default -> (long) Math.rint(value);
    };
  }
}
