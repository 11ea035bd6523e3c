package org.ziggurat.codec.gzip;

import java.util.Arrays;
import java.util.zip.ZipException;

/** One of a block's Huffman codes. An entry is a symbol times 16, plus its code's length. */
final class DeflateCode {
  /** Codes up to this long are looked up at once. Longer ones are rare by their nature. */
  static final int QUICK_BITS = 11;

  static final int QUICK_MASK = (1 << QUICK_BITS) - 1;

  private static final int LONGEST = 15;
  private static final char NOT_QUICK = 0xFFFF;

  /** The entry for each value of the next bits, or one above all others for a longer code. */
  final char[] quick = new char[1 << QUICK_BITS];

  private final int[] counts = new int[LONGEST + 1];

  /** The symbols in the order of their codes. */
  private final char[] symbols;

  /** From the length of each symbol's code, which is 0 for an unused one. */
  DeflateCode(byte[] lengths) throws ZipException {
    for (byte length : lengths) {
      counts[length]++;
    }
    int[] nextCode = new int[LONGEST + 1];
    int[] nextPlace = new int[LONGEST + 1];
    int code = 0;
    int place = 0;
    for (int length = 1; length <= LONGEST; length++, code *= 2) {
      nextCode[length] = code;
      nextPlace[length] = place;
      code += counts[length];
      place += counts[length];
      if (code > 1 << length) {
        throw new ZipException("a block has too many short codes");
      }
    }
    symbols = new char[place];
    Arrays.fill(quick, NOT_QUICK);
    for (int symbol = 0; symbol < lengths.length; symbol++) {
      int length = lengths[symbol];
      if (length > 0) {
        symbols[nextPlace[length]++] = (char) symbol;
        int first = Integer.reverse(nextCode[length]++) >>> (32 - length);
        for (int at = first; length <= QUICK_BITS && at < quick.length; at += 1 << length) {
          quick[at] = (char) (symbol << 4 | length);
        }
      }
    }
  }

  /** The entry of the code that some bits start with. */
  int entry(long bits) throws ZipException {
    int entry = quick[(int) bits & QUICK_MASK];
    return entry == NOT_QUICK ? longEntry(bits) : entry;
  }

  private int longEntry(long bits) throws ZipException {
    int rank = 0;
    int place = 0;
    for (int length = 1; length <= LONGEST; length++) {
      rank = rank * 2 + (int) (bits >>> (length - 1) & 1);
      if (rank < counts[length]) {
        return symbols[place + rank] << 4 | length;
      }
      rank -= counts[length];
      place += counts[length];
    }
    throw new ZipException("a code stands for nothing");
  }
}
