package org.ziggurat.codec.jpeg;

import java.util.Arrays;
import org.ziggurat.codec.decode.DecodeException;

/**
 * Decodes the rows of one component of JPEG-LS, or of several whose samples are interleaved. A row
 * starts at index 1, between the two values that stand for its neighbours outside the picture.
 */
final class LsRows {
  /** The standard's J: a set bit stands for a run of 2^J pixels, which grows with each one. */
  private static final int[] RUN_BITS = {
    0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 12, 13,
    14, 15
  };

  private final ScanBits bits;
  private final LsContexts contexts;
  private final int width;
  private int[][] above;
  private int[][] current;
  private int runIndex;

  LsRows(ScanBits bits, LsContexts contexts, int components, int width) {
    this.bits = bits;
    this.contexts = contexts;
    this.width = width;
    above = new int[components][width + 2];
    current = new int[components][width + 2];
  }

  /** The next row of each component, valid until the next call. */
  int[][] next() throws DecodeException {
    int[][] spare = above;
    above = current;
    current = spare;
    for (int c = 0; c < current.length; c++) {
      above[c][width + 1] = above[c][width];
      current[c][0] = above[c][1];
    }
    if (current.length == 1) {
      decodeOne(above[0], current[0]);
    } else {
      decodeInterleaved();
    }
    bits.requireWithinScan();
    return current;
  }

  private void decodeOne(int[] up, int[] row) throws DecodeException {
    for (int x = 1; x <= width; x++) {
      int context = contexts.of(row[x - 1], up[x], up[x - 1], up[x + 1]);
      if (context == 0) {
        x = decodeRun(x);
      } else {
        row[x] = contexts.regular(context, row[x - 1], up[x], up[x - 1]);
      }
    }
  }

  private void decodeInterleaved() throws DecodeException {
    int[] each = new int[current.length];
    for (int x = 1; x <= width; x++) {
      int any = 0;
      for (int c = 0; c < each.length; c++) {
        each[c] = contexts.of(current[c][x - 1], above[c][x], above[c][x - 1], above[c][x + 1]);
        any |= each[c];
      }
      if (any == 0) {
        x = decodeRun(x);
      } else {
        for (int c = 0; c < each.length; c++) {
          current[c][x] =
              contexts.regular(each[c], current[c][x - 1], above[c][x], above[c][x - 1]);
        }
      }
    }
  }

  /** Decodes a run and any pixel that ends it. Returns the index of the last pixel decoded. */
  private int decodeRun(int start) throws DecodeException {
    int end = start;
    while (end <= width && bits.read(1) == 1) {
      end += 1 << RUN_BITS[runIndex];
      if (end <= width + 1 && runIndex < RUN_BITS.length - 1) {
        runIndex++;
      }
    }
    if (end > width) {
      repeat(start, width + 1);
      return width;
    }
    end += bits.read(RUN_BITS[runIndex]);
    if (end > width) {
      throw JpegMarkers.corrupt();
    }
    repeat(start, end);
    for (int c = 0; c < current.length; c++) {
      current[c][end] =
          contexts.afterRun(
              current[c][end - 1], above[c][end], current.length == 1, RUN_BITS[runIndex]);
    }
    runIndex = Math.max(0, runIndex - 1);
    return end;
  }

  private void repeat(int start, int end) {
    for (int[] row : current) {
      Arrays.fill(row, start, end, row[start - 1]);
    }
  }
}
