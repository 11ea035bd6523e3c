package org.ziggurat.codec.jpeg;

import java.util.Arrays;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;

/** One of a stream's Huffman codes. Codes count upwards, the shortest first. */
final class HuffmanTable {
  private static final int LONGEST = 16;
  private static final int LOOKUP_BITS = 10;

  /** For each start of a short code, its length times 256 plus its symbol; 0 for a long code. */
  private final short[] lookup = new short[1 << LOOKUP_BITS];

  /** For each length, one more than its last code; and what turns a code into an index. */
  private final int[] ends = new int[LONGEST + 1];

  private final int[] offsets = new int[LONGEST + 1];
  private final int[] symbols;

  /** Reads the number of codes of each length, and then their symbols. */
  HuffmanTable(ByteCursor segment) throws DecodeException {
    int[] counts = new int[LONGEST + 1];
    for (int length = 1; length <= LONGEST; length++) {
      counts[length] = segment.nextByte();
    }
    symbols = new int[Arrays.stream(counts).sum()];
    int code = 0;
    int index = 0;
    for (int length = 1; length <= LONGEST; length++, code *= 2) {
      offsets[length] = index - code;
      ends[length] = code + counts[length];
      if (ends[length] > 1 << length) {
        throw JpegMarkers.corrupt();
      }
      for (; code < ends[length]; code++, index++) {
        symbols[index] = segment.nextByte();
        int spare = LOOKUP_BITS - length;
        if (spare >= 0) {
          Arrays.fill(
              lookup, code << spare, (code + 1) << spare, (short) (length << 8 | symbols[index]));
        }
      }
    }
  }

  int nextSymbol(ScanBits bits) throws DecodeException {
    int next = bits.peek();
    int entry = lookup[next >>> (32 - LOOKUP_BITS)];
    if (entry != 0) {
      bits.skip(entry >> 8);
      return entry & 0xFF;
    }
    for (int length = LOOKUP_BITS + 1; length <= LONGEST; length++) {
      int code = next >>> (32 - length);
      if (code < ends[length]) {
        bits.skip(length);
        return symbols[code + offsets[length]];
      }
    }
    throw JpegMarkers.corrupt();
  }

  /** A difference: its length as a symbol, and then its bits. Length 16 is 32768, with no bits. */
  int nextDifference(ScanBits bits) throws DecodeException {
    int length = nextSymbol(bits);
    if (length > LONGEST) {
      throw JpegMarkers.corrupt();
    }
    return length == LONGEST ? 32_768 : signed(bits, length);
  }

  /** A number of 0 to 15 bits, which is negative if the first of them is 0. */
  static int signed(ScanBits bits, int length) {
    int value = bits.read(length);
    int all = (1 << length) - 1;
    return value - (all & ((2 * value - all) >> 31));
  }
}
