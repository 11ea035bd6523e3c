package org.ziggurat.codec.jpegxr;

import java.util.Arrays;
import org.ziggurat.codec.decode.DecodeException;

/**
 * One of Y, U, V and alpha: its coefficients, and the two stages that turn them into lines. The
 * filters reach less than a macroblock ahead, so two rows of macroblocks take turns.
 */
final class Component {
  private final Codestream stream;
  private final int macroblocks;
  private final int across;
  private final int down;
  private final boolean doubled;

  // By the turn, the row of blocks, the coefficient and the column. A subsampled macroblock's low
  // bands are one or two blocks of 2 by 2, and a full one's are one block of 4 by 4.
  private final int[][][][] lowBands;
  private final int[][][][] highpass;

  private final TransformStage coarse;
  private final TransformStage fine;
  private int turn;

  Component(Codestream stream, PlaneHeader plane, int index) throws DecodeException {
    this.stream = stream;
    ImageHeader image = stream.image();
    macroblocks = image.macroblocksAcross();
    across = plane.chroma.blocksAcross(index);
    down = plane.chroma.blocksDown(index);
    doubled = plane.scaled && index > 0;
    lowBands = new int[2][down / across][across * across][macroblocks + 1];
    highpass = new int[2][down][16][across * macroblocks + 1];
    int lines = down * image.macroblocksDown();
    coarse =
        new TransformStage(
            across,
            macroblocks,
            lines / across,
            OverlapFilter.coarse(image, across),
            this::coarseRow);
    fine =
        new TransformStage(
            4, across * macroblocks, lines, OverlapFilter.fine(image, plane, index), this::fineRow);
  }

  /** Makes this row of macroblocks the current one, with no highpass coefficients yet. */
  void startRow(int row) {
    turn = row & 1;
    for (int[][] blocks : highpass[turn]) {
      for (int coefficient = 1; coefficient < 16; coefficient++) {
        Arrays.fill(blocks[coefficient], 0);
      }
    }
  }

  void setLowBands(int column, int[] quantised, int dcStep, int lowpassStep) {
    int i = 0;
    for (int[][] block : lowBands[turn]) {
      for (int[] coefficient : block) {
        coefficient[column] = quantised[i] * (i == 0 ? dcStep : lowpassStep);
        i++;
      }
    }
  }

  /** The current row's highpass band: by the row of blocks, the coefficient and the column. */
  int[][][] highpass() {
    return highpass[turn];
  }

  void nextLine(int[] into) throws DecodeException {
    fine.nextLine(into);
  }

  private int[][] coarseRow(int row) throws DecodeException {
    int perMacroblock = down / across;
    stream.readThrough(row / perMacroblock);
    int[][][] rows = lowBands[row / perMacroblock & 1];
    int[][] blocks = rows[row % perMacroblock];
    if (across == 4) {
      CoreTransform.invert(blocks, macroblocks);
    } else {
      if (perMacroblock == 2 && row % 2 == 0) {
        CoreTransform.invertPair(rows[0][0], rows[1][0], macroblocks);
      }
      CoreTransform.hadamard(blocks[0], blocks[1], blocks[2], blocks[3], 0, macroblocks, 0);
    }
    if (doubled) {
      for (int[] values : blocks) {
        for (int i = 0; i < macroblocks; i++) {
          values[i] *= 2;
        }
      }
    }
    return blocks;
  }

  private int[][] fineRow(int row) throws DecodeException {
    int[][] blocks = highpass[row / down & 1][row % down];
    coarse.nextLine(blocks[0]);
    CoreTransform.invert(blocks, across * macroblocks);
    return blocks;
  }
}
