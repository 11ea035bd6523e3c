package org.ziggurat.codec.jpegxr;

import java.util.Arrays;
import org.ziggurat.codec.decode.DecodeException;

/**
 * Reads a block's non-zero coefficients, as runs of zeros and levels. Each has a symbol that says
 * whether its magnitude is above 1, and whether the next is absent, adjacent or after a run.
 */
final class RunLevels {
  private static final int ADJACENT = 1;
  private static final int AFTER_RUN = 2;
  private static final int RUN_BITS = 7;

  /** A run times 8 plus its word's length, by the longest possible run and the next bits. */
  private static final byte[] RUNS = runTable();

  /** For luma and then chroma: the first symbol, later ones, and later ones with no run so far. */
  private final AdaptiveCode[] symbols = new AdaptiveCode[6];

  /** Likewise after a run, and with none so far. */
  private final AdaptiveCode[] magnitudes = new AdaptiveCode[2];

  private final int[] places = new int[16];
  private final int[] levels = new int[16];

  RunLevels() {
    Arrays.setAll(
        symbols,
        i ->
            new AdaptiveCode(
                i % 3 == 0 ? PrefixCodes.FIRST_COEFFICIENT : PrefixCodes.LATER_COEFFICIENT));
    Arrays.setAll(magnitudes, _ -> new AdaptiveCode(PrefixCodes.MAGNITUDE));
  }

  /** Reads a block whose places run from {@code start} to 15, and counts its coefficients. */
  int read(BitReader bits, boolean chroma, int start) throws DecodeException {
    int codes = chroma ? 3 : 0;
    int symbol = symbols[codes].read(bits);
    int next = symbol >> 2;
    int unbroken = symbol & next & 1;
    levels[0] = readLevel(bits, symbol & 2, unbroken);
    int place = start + readRun(bits, (symbol & 1) == 0 ? 15 - start : 0);
    places[0] = place;
    int count = 1;
    while (next != 0 && place < 15) {
      place++;
      place += readRun(bits, (15 - place) & -(next / AFTER_RUN));
      symbol = place < 14 ? symbols[codes + 1 + unbroken].read(bits) : readNearEnd(bits, place);
      next = symbol >> 1;
      unbroken &= next;
      levels[count] = readLevel(bits, symbol & 1, unbroken);
      places[count++] = place;
    }
    if (next != 0 || place > 15) {
      throw BitReader.corrupt();
    }
    return count;
  }

  int place(int index) {
    return places[index];
  }

  int level(int index) {
    return levels[index];
  }

  void adapt() {
    for (AdaptiveCode code : symbols) {
      code.adapt();
    }
    for (AdaptiveCode code : magnitudes) {
      code.adapt();
    }
  }

  private int readLevel(BitReader bits, int aboveOne, int unbroken) {
    int negative = -bits.read(1);
    int magnitude = aboveOne == 0 ? 1 : magnitudes[unbroken].readMagnitude(bits);
    return (magnitude ^ negative) - negative;
  }

  /** The last two places leave fewer possibilities, which have fixed codes. */
  private static int readNearEnd(BitReader bits, int place) {
    if (place > 14) {
      return bits.read(1);
    }
    if (!bits.flag()) {
      return 0;
    }
    return bits.flag() ? 1 + 2 * bits.read(1) : 2 * ADJACENT;
  }

  private static int readRun(BitReader bits, int longest) {
    int entry = RUNS[longest << RUN_BITS | (int) (bits.peek() >>> (64 - RUN_BITS))];
    bits.skip(entry & 7);
    return entry >> 3;
  }

  private static byte[] runTable() {
    String[] words = {
      "",
      "",
      "1 0",
      "1 01 00",
      "1 01 001 000",
      "1 01 001 0000 00010 00011",
      "1 01 0010 0011 00000 00001 000100 000101 000110 000111",
      "1 01 0010 0011 00000 00001 0001000 0001001 0001010 0001011 0001100 0001101 0001110 0001111"
    };
    int[] wordsByLongest = {0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7};
    byte[] table = new byte[15 << RUN_BITS];
    for (int longest = 1; longest < 15; longest++) {
      int run = 1;
      for (String word : words[wordsByLongest[longest]].split(" ", -1)) {
        int free = RUN_BITS - word.length();
        int first = longest << RUN_BITS | Integer.parseInt("0" + word, 2) << free;
        Arrays.fill(table, first, first + (1 << free), (byte) (run++ << 3 | word.length()));
      }
    }
    return table;
  }
}
