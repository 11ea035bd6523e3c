package org.ziggurat.codec.jpegxr;

import java.util.Arrays;

/**
 * A family of prefix codes for one alphabet, among which an {@link AdaptiveCode} moves. Each code
 * is given as its words, in the order of the symbols.
 */
final class PrefixCodes {
  /** Which of Y (4), U (2) and V (1) have a DC value beyond their low bits. */
  static final PrefixCodes DC_COMPONENTS = new PrefixCodes("10 001 00001 0001 11 010 00000 011");

  /** A number from 0 to 4. */
  static final PrefixCodes COUNT = new PrefixCodes("1 01 001 0000 0001", "1 000 001 010 011");

  /** How many of four chroma blocks are coded, less one. */
  static final PrefixCodes CHROMA_COUNT = new PrefixCodes("1 01 000 001");

  /** The kind of pattern in a quarter of a colour macroblock. */
  static final PrefixCodes COLOUR_PATTERN =
      new PrefixCodes(
          "010 00000 0010 00001 00010 1 011 00011 0011",
          "1 001 010 0001 000001 011 00001 0000000 0000001");

  static final PrefixCodes MAGNITUDE =
      new PrefixCodes("01 10 11 001 0001 00000 00001", "1 01 001 0001 00001 000000 000001");

  static final PrefixCodes FIRST_COEFFICIENT =
      new PrefixCodes(
          "00001 000001 0000000 0000001 00100 010 00101 1 00110 0001 00111 011",
          "0010 00010 000000 000001 0011 010 00011 11 011 100 00001 101",
          "11 001 0000000 0000001 00001 010 0000010 011 100 101 0000011 0001",
          "001 11 0000000 00001 00010 010 0000001 011 00011 100 000001 101",
          "010 1 0000001 0001 0000010 011 00000000 0010 0000011 0011 00000001 00001");

  static final PrefixCodes LATER_COEFFICIENT =
      new PrefixCodes(
          "1 00000 001 00001 01 0001",
          "01 0000 10 0001 11 001",
          "0000 0001 01 10 11 001",
          "00000 00001 01 1 0001 001");

  private final int[][] tables;

  private PrefixCodes(String... codes) {
    String[][] words = Arrays.stream(codes).map(code -> code.split(" ")).toArray(String[][]::new);
    tables = new int[codes.length][256];
    for (int code = 0; code < codes.length; code++) {
      for (int symbol = 0; symbol < words[code].length; symbol++) {
        String word = words[code][symbol];
        int length = word.length();
        int next = length - words[Math.min(code + 1, codes.length - 1)][symbol].length();
        int previous = length - words[Math.max(code - 1, 0)][symbol].length();
        int first = Integer.parseInt(word, 2) << (8 - length);
        int entry = next << 24 | (previous & 0xFF) << 16 | symbol << 8 | length;
        Arrays.fill(tables[code], first, first + (256 >> length), entry);
      }
    }
  }

  int size() {
    return tables.length;
  }

  /**
   * A code's entries, by the next eight bits. From the top, an entry's bytes are the bits that the
   * next code would have saved, the same for the previous code, the symbol, and its length.
   */
  int[] table(int code) {
    return tables[code];
  }

  /** Reads a symbol in the first code, where the format does not adapt. */
  int read(BitReader bits) {
    int entry = tables[0][(int) (bits.peek() >>> 56)];
    bits.skip(entry & 0xFF);
    return (entry >> 8) & 0xFF;
  }
}
