package org.ziggurat.codec.jpegxr;

/** A prefix code that gives way to a neighbour in its family once that would have been shorter. */
final class AdaptiveCode {
  private static final int THRESHOLD_BITS = 8;
  private static final int MEMORY_BITS = 64;

  private final PrefixCodes family;
  private int code;
  private int[] table;
  private int savedByNext;
  private int savedByPrevious;

  AdaptiveCode(PrefixCodes family) {
    this.family = family;
    code = family.size() > 2 ? 1 : 0;
    table = family.table(code);
  }

  int read(BitReader bits) {
    int entry = table[(int) (bits.peek() >>> 56)];
    bits.skip(entry & 0xFF);
    savedByNext += entry >> 24;
    savedByPrevious += (byte) (entry >> 16);
    return (entry >> 8) & 0xFF;
  }

  /** Reads a magnitude of 2 or more, in a code of the family {@link PrefixCodes#MAGNITUDE}. */
  int readMagnitude(BitReader bits) {
    int symbol = read(bits);
    if (symbol < 6) {
      // One hexadecimal digit for each symbol: the least of its values, and its further bits.
      return ((0xEA6432 >> (4 * symbol)) & 15) + bits.read((0x222100 >> (4 * symbol)) & 15);
    }
    int count = 4 + bits.read(4);
    if (count == 19) {
      count += bits.read(2);
      if (count == 22) {
        count += bits.read(3);
      }
    }
    return 2 + (1 << count) + bits.read(count);
  }

  void adapt() {
    if (savedByPrevious > THRESHOLD_BITS || savedByNext > THRESHOLD_BITS) {
      code += savedByPrevious > THRESHOLD_BITS ? -1 : 1;
      table = family.table(code);
      savedByNext = 0;
      savedByPrevious = 0;
    }
    savedByNext = Math.clamp(savedByNext, -MEMORY_BITS, MEMORY_BITS);
    savedByPrevious = Math.clamp(savedByPrevious, -MEMORY_BITS, MEMORY_BITS);
  }
}
