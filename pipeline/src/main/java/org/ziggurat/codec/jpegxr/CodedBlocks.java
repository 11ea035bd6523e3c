package org.ziggurat.codec.jpegxr;

import java.util.Arrays;

/**
 * Reads which blocks of a macroblock have highpass coefficients, as a bit for each. The 16 blocks
 * of a full component are numbered quarter by quarter; those of a subsampled one, row by row.
 */
final class CodedBlocks {
  // The patterns of a quarter's four luma blocks, by their kind. Further bits choose among them.
  private static final int[][] LUMA_PATTERNS = {
    {0}, {1, 2, 4, 8}, {3, 12}, {5, 6, 9, 10}, {7, 11, 13, 14}, {15}
  };
  private static final int[] LATER_PAIRS = {6, 9, 10, 12};
  private static final int[] PATTERNS_422 = {1, 4, 5};

  private final Chroma chroma;
  private final AdaptiveCode quarterCount = new AdaptiveCode(PrefixCodes.COUNT);
  private final AdaptiveCode quarterKind;
  private final int[] patterns;
  private final int[] previous;
  private final int[] startOfRow;

  // For luma and chroma: below zero while coded blocks, or uncoded ones, are rare.
  private final int[] codedScore = {-4, -4};
  private final int[] uncodedScore = {4, 4};
  private final boolean[] adapted = new boolean[2];

  CodedBlocks(Chroma chroma) {
    this.chroma = chroma;
    quarterKind =
        new AdaptiveCode(chroma == Chroma.NONE ? PrefixCodes.COUNT : PrefixCodes.COLOUR_PATTERN);
    patterns = new int[chroma.components()];
    previous = new int[patterns.length];
    startOfRow = new int[patterns.length];
  }

  /** The pattern of each component, for the macroblock at this place in the tile. */
  int[] read(BitReader bits, int x, int y) {
    Arrays.fill(patterns, 0);
    int quarters = readFour(bits, quarterCount.read(bits));
    for (; quarters != 0; quarters &= quarters - 1) {
      readQuarter(bits, Integer.numberOfTrailingZeros(quarters));
    }
    for (int component = 0; component < patterns.length; component++) {
      patterns[component] = undoPrediction(component, x, y);
      previous[component] = patterns[component];
      if (x == 0) {
        startOfRow[component] = patterns[component];
      }
    }
    return patterns;
  }

  void adapt() {
    quarterCount.adapt();
    quarterKind.adapt();
  }

  private void readQuarter(BitReader bits, int quarter) {
    int kind = quarterKind.read(bits) + 1;
    int withChroma = 0;
    if (kind >= 6) {
      withChroma = 1 + bits.oneOfThree();
      kind += (kind == 9 ? bits.oneOfThree() : 0) - 6;
    }
    int[] choices = LUMA_PATTERNS[kind];
    patterns[0] |= choices[bits.read(choices.length / 2)] << (4 * quarter);
    for (int component = 1; component < 3; component++) {
      if ((withChroma & component) != 0) {
        patterns[component] |=
            switch (chroma) {
              case YUV_420 -> 1 << quarter;
              case YUV_422 -> PATTERNS_422[bits.oneOfThree()] << (quarter + (quarter & 2));
              default -> readFour(bits, PrefixCodes.CHROMA_COUNT.read(bits) + 1) << (4 * quarter);
            };
      }
    }
  }

  /** Four bits, of which so many are set. */
  private static int readFour(BitReader bits, int set) {
    return switch (set) {
      case 0 -> 0;
      case 1 -> 1 << bits.read(2);
      case 2 -> bits.flag() ? LATER_PAIRS[bits.read(2)] : 3 + 2 * bits.read(1);
      case 3 -> 15 ^ (1 << bits.read(2));
      default -> 15;
    };
  }

  /** A pattern is stored as it is, inverted, or as differences, by what recent ones were like. */
  private int undoPrediction(int component, int x, int y) {
    int kind = Math.min(component, 1);
    int blocks = chroma.blocksAcross(component) * chroma.blocksDown(component);
    int pattern = patterns[component];
    if (!adapted[kind] || (codedScore[kind] >= 0 && uncodedScore[kind] >= 0)) {
      int neighbour = 1;
      if (x > 0) {
        neighbour = previous[component] >> (blocks == 16 ? 5 : 1);
      } else if (y > 0) {
        neighbour = startOfRow[component] >> (blocks == 16 ? 10 : blocks - 2);
      }
      pattern = accumulate(pattern ^ (neighbour & 1), blocks);
    } else if (uncodedScore[kind] <= codedScore[kind]) {
      pattern ^= (1 << blocks) - 1;
    }
    int coded = Integer.bitCount(pattern) * (16 / blocks);
    codedScore[kind] = Math.clamp(codedScore[kind] + coded - 3, -16, 15);
    uncodedScore[kind] = Math.clamp(uncodedScore[kind] + 13 - coded, -16, 15);
    adapted[kind] = true;
    return pattern;
  }

  /** Each block of the top row differs from the one to its left, and others from the one above. */
  private static int accumulate(int differences, int blocks) {
    int pattern = differences ^ (differences & 1) << 1;
    if (blocks < 16) {
      for (int row = 3; row << 2 < 1 << blocks; row <<= 2) {
        pattern ^= (pattern & row) << 2;
      }
      return pattern;
    }
    pattern ^= (pattern & 0x02) << 3;
    pattern ^= (pattern & 0x10) << 1;
    pattern ^= (pattern & 0x33) << 2;
    pattern ^= (pattern & 0xCC) << 6;
    return pattern ^ (pattern & 0x3300) << 2;
  }
}
