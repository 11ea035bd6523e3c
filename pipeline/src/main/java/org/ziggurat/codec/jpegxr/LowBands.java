package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/** Reads a tile's DC and lowpass bands, a macroblock at a time, before prediction is undone. */
final class LowBands {
  /** The order of a 4:2:2 macroblock's chroma coefficients. That of 4:2:0 is 1, 2, 3. */
  private static final int[] ORDER_422 = {4, 1, 2, 3, 5, 6, 7};

  private final Chroma chroma;
  private final AdaptiveCode[] dcMagnitudes = {
    new AdaptiveCode(PrefixCodes.MAGNITUDE), new AdaptiveCode(PrefixCodes.MAGNITUDE)
  };
  private final LowBits[] dcBits = {new LowBits(8, 240 * 16), new LowBits(8, 120 * 16)};
  private final LowBits[] lowpassBits;
  private final RunLevels runs = new RunLevels();
  private final ScanOrder scan = ScanOrder.horizontal();
  private int rarityOfNone = 1;
  private int rarityOfAll = 1;

  LowBands(Chroma chroma) {
    this.chroma = chroma;
    lowpassBits = new LowBits[] {new LowBits(4, 12 * 16), new LowBits(4, chroma.lowpassWeight())};
  }

  /** Sets coefficient 0 of each component. */
  void readDc(BitReader bits, int[][] into) {
    int large = chroma == Chroma.NONE ? 4 * bits.read(1) : PrefixCodes.DC_COMPONENTS.read(bits);
    for (int component = 0; component < into.length; component++) {
      int kind = Math.min(component, 1);
      int value = 0;
      if ((large & (4 >> component)) != 0) {
        value = dcMagnitudes[kind].readMagnitude(bits) - 1;
        dcBits[kind].noteNonZero(1);
      }
      value = value << dcBits[kind].count() | bits.read(dcBits[kind].count());
      into[component][0] = value != 0 && bits.flag() ? -value : value;
    }
    dcBits[0].endMacroblock();
    dcBits[1].endMacroblock();
  }

  /** Sets the other coefficients, which must be zero. */
  void readLowpass(BitReader bits, int[][] into) throws DecodeException {
    int blocks = chroma.isSubsampled() ? 2 : into.length;
    int coded = blocks == 1 ? bits.read(1) : readCodedBlocks(bits, blocks);
    for (int block = 0; block < blocks; block++) {
      boolean isCoded = (coded >> block & 1) != 0;
      if (block > 0 && chroma.isSubsampled()) {
        readSubsampled(bits, isCoded, into);
      } else {
        readBlock(bits, isCoded, block > 0, into[block]);
      }
    }
    lowpassBits[0].endMacroblock();
    lowpassBits[1].endMacroblock();
  }

  void resetScan() {
    scan.resetCounts();
  }

  void adapt() {
    dcMagnitudes[0].adapt();
    dcMagnitudes[1].adapt();
    runs.adapt();
  }

  /** One bit for each block, with a shorter code while none or all are usually coded. */
  private int readCodedBlocks(BitReader bits, int blocks) {
    int all = (1 << blocks) - 1;
    int coded;
    if (rarityOfNone > 0 && rarityOfAll >= 0) {
      coded = bits.read(blocks);
    } else {
      coded = bits.read(1);
      int upper = coded == 0 ? 0 : bits.read(blocks - 1);
      if (upper != 0) {
        coded = 2 * upper + bits.read(1);
      }
      if (rarityOfAll < rarityOfNone) {
        coded ^= all;
      }
    }
    rarityOfNone = Math.clamp(rarityOfNone + (coded == 0 ? -3 : 1), -8, 7);
    rarityOfAll = Math.clamp(rarityOfAll + (coded == all ? -3 : 1), -8, 7);
    return coded;
  }

  private void readBlock(BitReader bits, boolean coded, boolean isChroma, int[] into)
      throws DecodeException {
    LowBits low = lowpassBits[isChroma ? 1 : 0];
    int count = coded ? runs.read(bits, isChroma, 1) : 0;
    low.noteNonZero(count);
    for (int i = 0; i < count; i++) {
      into[scan.take(runs.place(i))] = runs.level(i);
    }
    for (int i = 1; i < 16 && low.count() > 0; i++) {
      into[i] = bits.refine(into[i], low.count(), 0);
    }
  }

  /** U and V alternate in one block, which is aligned with the end of the 16 places. */
  private void readSubsampled(BitReader bits, boolean coded, int[][] into) throws DecodeException {
    LowBits low = lowpassBits[1];
    int each = 2 * chroma.blocksDown(1) - 1;
    int start = 16 - 2 * each;
    int count = coded ? runs.read(bits, true, start) : 0;
    low.noteNonZero(count);
    for (int i = 0; i < count; i++) {
      int place = runs.place(i) - start;
      int coefficient = chroma == Chroma.YUV_422 ? ORDER_422[place / 2] : 1 + place / 2;
      into[1 + place % 2][coefficient] = runs.level(i);
    }
    for (int i = 1; i <= each && low.count() > 0; i++) {
      into[1][i] = bits.refine(into[1][i], low.count(), 0);
      into[2][i] = bits.refine(into[2][i], low.count(), 0);
    }
  }
}
