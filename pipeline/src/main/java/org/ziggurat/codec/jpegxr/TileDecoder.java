package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/**
 * Decodes the coefficients of one plane of one tile. Nothing adapts or is predicted across tiles.
 */
final class TileDecoder {
  private final PlaneHeader plane;
  private final Packets packets;
  private final Component[] components;
  private final int firstColumn;
  private final int columns;
  private final LowBands low;
  private final LowPrediction prediction;
  private final HighpassBand high;

  // The quantisers that a macroblock chooses among, each with a step for every component.
  private int[][] dcSteps = {};
  private int[][] lowpassSteps = {};
  private int[][] highpassSteps = {};
  private boolean highpassFollowsLowpass;

  TileDecoder(
      PlaneHeader plane, Packets packets, Component[] components, int firstColumn, int columns) {
    this.plane = plane;
    this.packets = packets;
    this.components = components;
    this.firstColumn = firstColumn;
    this.columns = columns;
    low = new LowBands(plane.chroma);
    prediction = new LowPrediction(plane.chroma, columns);
    high = new HighpassBand(plane.chroma, packets);
  }

  void readDcQuantiser() {
    int[] uniform = plane.dcSteps;
    dcSteps = new int[][] {uniform != null ? uniform : plane.readSteps(packets.dc(), false)};
  }

  void readLowpassQuantisers() {
    if (plane.lowpassSteps != null) {
      lowpassSteps = new int[][] {plane.lowpassSteps};
    } else if (plane.bands < 2 || packets.lowpass().flag()) {
      lowpassSteps = dcSteps;
    } else {
      lowpassSteps = readQuantisers(packets.lowpass(), false);
    }
  }

  void readHighpassQuantisers() {
    if (plane.highpassSteps != null) {
      highpassSteps = new int[][] {plane.highpassSteps};
    } else if (plane.bands < 3 || packets.highpass().flag()) {
      highpassFollowsLowpass = true;
      highpassSteps = lowpassSteps;
    } else {
      highpassSteps = readQuantisers(packets.highpass(), true);
    }
  }

  /** Reads the macroblock at this place in the tile into the components' current row. */
  void readMacroblock(int x, int y) throws DecodeException {
    int lowpassChoice = readChoice(packets.lowpass(), lowpassSteps.length);
    int highpassChoice =
        highpassFollowsLowpass
            ? lowpassChoice
            : readChoice(packets.highpass(), highpassSteps.length);
    if (x % 16 == 0) {
      low.resetScan();
      high.resetScans();
    }
    int[][] coefficients = prediction.start(x, y);
    low.readDc(packets.dc(), coefficients);
    if (plane.bands > 1) {
      low.readLowpass(packets.lowpass(), coefficients);
    }
    prediction.undo(x, y, lowpassChoice);
    for (int i = 0; i < components.length; i++) {
      components[i].setLowBands(
          firstColumn + x, coefficients[i], dcSteps[0][i], lowpassSteps[lowpassChoice][i]);
    }
    if (plane.bands > 2) {
      Direction from = prediction.highpassDirection(coefficients);
      high.read(x, y, from, highpassSteps[highpassChoice], components, firstColumn + x);
    }
    if (x % 16 == 0 || x == columns - 1) {
      low.adapt();
      high.adapt();
    }
    packets.requireWithinEnds();
  }

  private int[][] readQuantisers(BitReader bits, boolean highpass) {
    int[][] steps = new int[bits.read(4) + 1][];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = plane.readSteps(bits, highpass);
    }
    return steps;
  }

  private static int readChoice(BitReader bits, int choices) throws DecodeException {
    if (choices == 1 || !bits.flag()) {
      return 0;
    }
    int choice = 1 + bits.read(Math.max(1, 32 - Integer.numberOfLeadingZeros(choices - 2)));
    if (choice >= choices) {
      throw BitReader.corrupt();
    }
    return choice;
  }
}
