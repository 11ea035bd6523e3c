package org.ziggurat.codec.jpegxr;

import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;

/**
 * Turns rows of transformed blocks into lines, through the overlap filter.
 *
 * <p>The filter works on windows as large as a block, which lie half a block up and to the left. So
 * a row has one more window than blocks, and the first and the last are half empty.
 */
final class TransformStage {
  /** Gives a row of blocks as an array for each place in a block, with one element to spare. */
  interface Blocks {
    int[][] row(int row) throws DecodeException;
  }

  private final int side;
  private final int columns;
  private final int rows;
  private final @Nullable OverlapFilter filter;
  private final Blocks blocks;
  private final int[][] windows;

  /** The lower half of the last row of blocks, which is the upper half of the next windows. */
  private final int[][] pending;

  private int row;
  private int line;

  TransformStage(int side, int columns, int rows, @Nullable OverlapFilter filter, Blocks blocks) {
    this.side = side;
    this.columns = columns;
    this.rows = rows;
    this.filter = filter;
    this.blocks = blocks;
    windows = new int[side * side][columns + 1];
    pending = new int[side * side / 2][columns + 1];
    line = side;
  }

  void nextLine(int[] into) throws DecodeException {
    if (line == side) {
      nextWindows();
    }
    int first = side * line++;
    if (side == 4) {
      interleave(windows[first], windows[first + 1], windows[first + 2], windows[first + 3], into);
    } else {
      for (int i = 0; i < columns; i++) {
        into[2 * i] = windows[first + 1][i];
        into[2 * i + 1] = windows[first][i + 1];
      }
    }
  }

  private void interleave(int[] a, int[] b, int[] c, int[] d, int[] into) {
    for (int i = 0; i < columns; i++) {
      into[4 * i] = c[i];
      into[4 * i + 1] = d[i];
      into[4 * i + 2] = a[i + 1];
      into[4 * i + 3] = b[i + 1];
    }
  }

  /** Arrays are exchanged with the blocks' rather than copied, so those come back with rubbish. */
  private void nextWindows() throws DecodeException {
    int half = pending.length;
    for (int place = 0; place < half; place++) {
      exchange(windows, place, pending, place);
    }
    if (row < rows) {
      int[][] next = blocks.row(row);
      for (int place = 0; place < next.length; place++) {
        if ((place & side / 2) != 0) {
          System.arraycopy(next[place], 0, next[place], 1, columns);
        }
        int inWindow = place ^ half ^ side / 2;
        exchange(next, place, place < half ? windows : pending, inWindow);
      }
    }
    if (filter != null) {
      if (row == 0 || row == rows) {
        filter.border(windows, row == 0 ? half : 0, columns);
      } else {
        filter.between(windows, columns);
      }
    }
    line = row++ == 0 ? side / 2 : 0;
  }

  private static void exchange(int[][] one, int at, int[][] other, int otherAt) {
    int[] held = one[at];
    one[at] = other[otherAt];
    other[otherAt] = held;
  }
}
