package org.ziggurat.codec.jpegxr;

/** How a plane's colour is sampled. The order is that of the header's codes. */
enum Chroma {
  NONE(4, 4, 0, 0),
  YUV_420(2, 2, 37 * 16, 2 * 16),
  YUV_422(2, 4, 18 * 16, 16),
  YUV_444(4, 4, 6 * 16, 8);

  private final int across;
  private final int down;
  private final int lowpassWeight;
  private final int highpassWeight;

  Chroma(int across, int down, int lowpassWeight, int highpassWeight) {
    this.across = across;
    this.down = down;
    this.lowpassWeight = lowpassWeight;
    this.highpassWeight = highpassWeight;
  }

  int components() {
    return this == NONE ? 1 : 3;
  }

  boolean isSubsampled() {
    return across == 2;
  }

  /** The width of a component's macroblock, in blocks. */
  int blocksAcross(int component) {
    return component == 0 ? 4 : across;
  }

  int blocksDown(int component) {
    return component == 0 ? 4 : down;
  }

  /** The weight of a lowpass chroma coefficient in {@link LowBits}. */
  int lowpassWeight() {
    return lowpassWeight;
  }

  int highpassWeight() {
    return highpassWeight;
  }
}
