package org.ziggurat.codec.jpegxr;

import static java.lang.Math.abs;

import java.util.Arrays;

/** Undoes the prediction of a tile's DC and lowpass coefficients from neighbouring macroblocks. */
final class LowPrediction {
  // The coefficients that are predicted from the left, and from above, by a component's blocks.
  private static final int[] LEFT_OF_16 = {1, 2, 3};
  private static final int[] LEFT_OF_8 = {1, 4, 5};
  private static final int[] LEFT_OF_4 = {1};
  private static final int[] ABOVE_OF_16 = {4, 8, 12};
  private static final int[] ABOVE_OF_4 = {2};

  private final Chroma chroma;

  /** Two rows of macroblocks, still quantised: by row, column, component and coefficient. */
  private final int[][][][] rows;

  private final int[][] quantisers;

  LowPrediction(Chroma chroma, int columns) {
    this.chroma = chroma;
    rows = new int[2][columns][chroma.components()][16];
    quantisers = new int[2][columns];
  }

  /** Zeroed coefficients for the macroblock at this place in the tile. */
  int[][] start(int x, int y) {
    int[][] macroblock = rows[y & 1][x];
    for (int[] component : macroblock) {
      Arrays.fill(component, 0);
    }
    return macroblock;
  }

  /** Adds the prediction. Lowpass has one only from a neighbour with the same quantiser. */
  void undo(int x, int y, int quantiser) {
    int[][][] row = rows[y & 1];
    int[][][] above = rows[~y & 1];
    quantisers[y & 1][x] = quantiser;
    if (x == 0 && y == 0) {
      return;
    }
    Direction from = x == 0 ? Direction.ABOVE : Direction.LEFT;
    if (x > 0 && y > 0) {
      from =
          Direction.ofLeastChange(change(above[x - 1], above[x]), change(above[x - 1], row[x - 1]));
    }
    for (int component = 0; component < row[x].length; component++) {
      int[] own = row[x][component];
      int blocks = chroma.blocksAcross(component) * chroma.blocksDown(component);
      switch (from) {
        case LEFT ->
            addLeft(own, row[x - 1][component], blocks, quantisers[y & 1][x - 1] == quantiser);
        case ABOVE ->
            addAbove(own, above[x][component], blocks, quantisers[~y & 1][x] == quantiser);
        case NEITHER ->
            own[0] +=
                (row[x - 1][component][0] + above[x][component][0] + (blocks < 16 ? 1 : 0)) >> 1;
      }
    }
  }

  /** The direction of prediction between a macroblock's blocks, which its lowpass band decides. */
  Direction highpassDirection(int[][] macroblock) {
    int[] luma = macroblock[0];
    int down = abs(luma[1]) + abs(luma[2]) + abs(luma[3]);
    int across = abs(luma[4]) + abs(luma[8]) + abs(luma[12]);
    for (int component = 1; component < macroblock.length; component++) {
      int[] own = macroblock[component];
      down += abs(own[1]);
      across += abs(own[chroma.isSubsampled() ? 2 : 4]);
      if (chroma == Chroma.YUV_422) {
        down += abs(own[5]);
        across += abs(own[6]);
      }
    }
    return Direction.ofLeastChange(across, down);
  }

  private int change(int[][] from, int[][] to) {
    int luma = abs(from[0][0] - to[0][0]);
    if (chroma == Chroma.NONE) {
      return luma;
    }
    int weight = 32 / (chroma.blocksAcross(1) * chroma.blocksDown(1));
    return weight * luma + abs(from[1][0] - to[1][0]) + abs(from[2][0] - to[2][0]);
  }

  private static void addLeft(int[] own, int[] left, int blocks, boolean lowpass) {
    own[0] += left[0];
    if (lowpass) {
      add(own, left, blocks == 16 ? LEFT_OF_16 : blocks == 8 ? LEFT_OF_8 : LEFT_OF_4);
    }
  }

  private static void addAbove(int[] own, int[] above, int blocks, boolean lowpass) {
    own[0] += above[0];
    if (blocks == 8) {
      // A 4:2:2 macroblock is two squares, and the lower is predicted from the upper.
      if (lowpass) {
        own[4] += above[4];
        own[2] += above[6];
      }
      own[6] += own[2];
    } else if (lowpass) {
      add(own, above, blocks == 16 ? ABOVE_OF_16 : ABOVE_OF_4);
    }
  }

  private static void add(int[] own, int[] neighbour, int[] coefficients) {
    for (int coefficient : coefficients) {
      own[coefficient] += neighbour[coefficient];
    }
  }
}
