package org.ziggurat.convert.verify;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;

/**
 * How far a chunk of a level in JPEG may be from the exact one. JPEG keeps the mean of each 16 × 16
 * pixels to about three counts at any quality that such a level gets. Clipping to 0 and 255 moves
 * it further, but only where there is contrast.
 */
final class LossyTolerance {
  private static final int JPEG_UNIT = 16;
  private static final int SIDE = 64;
  private static final double COUNTS = 8;

  private LossyTolerance() {}

  /**
   * Whether each colour's mean in each square is within {@link #COUNTS}, plus half of the largest
   * standard deviation of any colour there. An edge's last part of a JPEG unit is left out.
   *
   * @param exact one plane of 8-bit grey or RGB, with the other's box
   */
  static boolean holds(Block exact, Block found) {
    Coords shape = exact.box().shape();
    int height = (int) shape.y() / JPEG_UNIT * JPEG_UNIT;
    int width = (int) shape.x() / JPEG_UNIT * JPEG_UNIT;
    for (int y = 0; y < height; y += SIDE) {
      int rows = Math.min(SIDE, height - y);
      Columns[] wanted = new Columns[(int) shape.c()];
      Columns[] stored = new Columns[wanted.length];
      for (int c = 0; c < wanted.length; c++) {
        wanted[c] = new Columns(exact, c * shape.y() + y, rows);
        stored[c] = new Columns(found, c * shape.y() + y, rows);
      }
      for (int x = 0; x < width; x += SIDE) {
        if (!holds(wanted, stored, x, Math.min(x + SIDE, width))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean holds(Columns[] wanted, Columns[] stored, int from, int to) {
    double error = 0;
    double variance = 0;
    for (int c = 0; c < wanted.length; c++) {
      double mean = wanted[c].mean(from, to);
      error = Math.max(error, Math.abs(stored[c].mean(from, to) - mean));
      variance = Math.max(variance, wanted[c].meanSquare(from, to) - mean * mean);
    }
    return error <= COUNTS + Math.sqrt(variance) / 2;
  }

  /** The sums down each column of a band of rows. */
  private static final class Columns {
    private final int rows;
    private final int[] sums;
    private final int[] squares;

    Columns(Block block, long firstRow, int rows) {
      this.rows = rows;
      byte[] row = new byte[(int) block.box().shape().x()];
      sums = new int[row.length];
      squares = new int[row.length];
      for (long y = firstRow; y < firstRow + rows; y++) {
        MemorySegment.copy(block.voxels(), JAVA_BYTE, y * row.length, row, 0, row.length);
        add(row, sums, squares);
      }
    }

    private static void add(byte[] row, int[] sums, int[] squares) {
      for (int x = 0; x < row.length; x++) {
        int value = row[x] & 0xFF;
        sums[x] += value;
        squares[x] += value * value;
      }
    }

    double mean(int from, int to) {
      return average(sums, from, to);
    }

    double meanSquare(int from, int to) {
      return average(squares, from, to);
    }

    private double average(int[] totals, int from, int to) {
      long total = 0;
      for (int x = from; x < to; x++) {
        total += totals[x];
      }
      return (double) total / (rows * (to - from));
    }
  }
}
