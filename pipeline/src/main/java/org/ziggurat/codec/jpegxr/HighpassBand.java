package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/** Reads a tile's highpass band and its low bits, a macroblock at a time. */
final class HighpassBand {
  private final Chroma chroma;
  private final Packets packets;
  private final CodedBlocks codedBlocks;
  private final LowBits[] lowBits;
  private final RunLevels runs = new RunLevels();
  private final ScanOrder horizontal = ScanOrder.horizontal();
  private final ScanOrder vertical = ScanOrder.vertical();
  private final int[] levels = new int[16];

  HighpassBand(Chroma chroma, Packets packets) {
    this.chroma = chroma;
    this.packets = packets;
    codedBlocks = new CodedBlocks(chroma);
    lowBits = new LowBits[] {new LowBits(0, 16), new LowBits(0, chroma.highpassWeight())};
  }

  /**
   * Reads the macroblock at {@code x, y} in the tile into a column of the components' current row.
   *
   * @param steps each component's quantiser step
   */
  void read(int x, int y, Direction from, int[] steps, Component[] into, int column)
      throws DecodeException {
    int[] patterns = codedBlocks.read(packets.highpass(), x, y);
    ScanOrder scan = from == Direction.ABOVE ? vertical : horizontal;
    for (int component = 0; component < into.length; component++) {
      int[][][] rows = into[component].highpass();
      int across = chroma.blocksAcross(component);
      int pattern = patterns[component];
      LowBits low = lowBits[Math.min(component, 1)];
      int stored = Math.max(0, low.count() - packets.droppedBits());
      if (pattern == 0 && stored == 0) {
        continue;
      }
      for (int block = 0; block < across * rows.length; block++) {
        int count =
            (pattern >> block & 1) == 0 ? 0 : runs.read(packets.highpass(), component > 0, 1);
        low.noteNonZero(count);
        int[][] row = rows[across == 2 ? block >> 1 : (block >> 2 & 2) | (block >> 1 & 1)];
        int at = across * column + (across == 2 ? block & 1 : (block >> 1 & 2) | (block & 1));
        if (stored == 0) {
          place(count, scan, steps[component] << low.count(), row, at);
        } else {
          refineAndPlace(count, scan, stored, steps[component], row, at);
        }
      }
      undoPrediction(from, rows, across * column, across);
    }
    lowBits[0].endMacroblock();
    lowBits[1].endMacroblock();
  }

  void resetScans() {
    horizontal.resetCounts();
    vertical.resetCounts();
  }

  void adapt() {
    codedBlocks.adapt();
    runs.adapt();
  }

  private void place(int count, ScanOrder scan, int step, int[][] row, int at) {
    for (int i = 0; i < count; i++) {
      row[scan.take(runs.place(i))][at] = runs.level(i) * step;
    }
  }

  private void refineAndPlace(
      int count, ScanOrder scan, int stored, int step, int[][] row, int at) {
    for (int i = 0; i < count; i++) {
      levels[scan.take(runs.place(i))] = runs.level(i);
    }
    BitReader bits = packets.lowBits();
    int dropped = packets.droppedBits();
    for (int i = 1; i < 16; i++) {
      row[i][at] = bits.refine(levels[i], stored, dropped) * step;
      levels[i] = 0;
    }
  }

  /** Three coefficients of each block are predicted from a neighbour within the macroblock. */
  private static void undoPrediction(Direction from, int[][][] rows, int first, int across) {
    if (from == Direction.LEFT) {
      for (int[][] row : rows) {
        for (int coefficient = 1; coefficient < 4; coefficient++) {
          int[] values = row[coefficient];
          for (int at = first + 1; at < first + across; at++) {
            values[at] += values[at - 1];
          }
        }
      }
    } else if (from == Direction.ABOVE) {
      for (int y = 1; y < rows.length; y++) {
        for (int coefficient = 4; coefficient < 16; coefficient += 4) {
          int[] values = rows[y][coefficient];
          int[] above = rows[y - 1][coefficient];
          for (int at = first; at < first + across; at++) {
            values[at] += above[at];
          }
        }
      }
    }
  }
}
