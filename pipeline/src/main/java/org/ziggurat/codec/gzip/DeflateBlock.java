package org.ziggurat.codec.gzip;

import java.io.IOException;
import java.util.Arrays;
import java.util.zip.ZipException;

/** What the header of a block says, and how far a stored one has been read. */
sealed interface DeflateBlock {
  /** Whether no block follows. */
  boolean isLast();

  /** With no bytes left, it stands for any block that has ended. */
  record Stored(boolean isLast, int bytesLeft) implements DeflateBlock {}

  /** Literal bytes and matches with earlier ones. */
  record Coded(boolean isLast, DeflateCode literals, DeflateCode distances)
      implements DeflateBlock {}

  static DeflateBlock read(DeflateBits in) throws IOException {
    boolean isLast = in.take(1) == 1;
    return switch (in.take(2)) {
      case 0 -> stored(isLast, in);
      case 1 -> withFixedCodes(isLast);
      case 2 -> withOwnCodes(isLast, in);
      default -> throw new ZipException("a block is of no known kind");
    };
  }

  private static DeflateBlock stored(boolean isLast, DeflateBits in) throws IOException {
    in.alignToByte();
    int length = in.take(16);
    if ((length ^ in.take(16)) != 0xFFFF) {
      throw new ZipException("a block states two lengths");
    }
    return new Stored(isLast, length);
  }

  private static DeflateBlock withFixedCodes(boolean isLast) throws ZipException {
    byte[] lengths = new byte[288 + 32];
    Arrays.fill(lengths, 0, 288, (byte) 8);
    Arrays.fill(lengths, 144, 256, (byte) 9);
    Arrays.fill(lengths, 256, 280, (byte) 7);
    Arrays.fill(lengths, 288, lengths.length, (byte) 5);
    return coded(isLast, lengths, 288);
  }

  /** The lengths of the two codes are themselves coded, with 16, 17 and 18 for repeats. */
  private static DeflateBlock withOwnCodes(boolean isLast, DeflateBits in) throws IOException {
    int literals = in.take(5) + 257;
    byte[] lengths = new byte[literals + in.take(5) + 1];
    int[] order = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    byte[] ofLengths = new byte[order.length];
    int stated = in.take(4) + 4;
    for (int i = 0; i < stated; i++) {
      ofLengths[order[i]] = (byte) in.take(3);
    }
    DeflateCode code = new DeflateCode(ofLengths);
    for (int at = 0; at < lengths.length; ) {
      int symbol = in.takeSymbol(code);
      int times =
          switch (symbol) {
            case 16 -> 3 + in.take(2);
            case 17 -> 3 + in.take(3);
            case 18 -> 11 + in.take(7);
            default -> 1;
          };
      if (at + times > lengths.length || (symbol == 16 && at == 0)) {
        throw new ZipException("a block's codes do not add up");
      }
      int length = symbol < 16 ? symbol : symbol == 16 ? lengths[at - 1] : 0;
      Arrays.fill(lengths, at, at + times, (byte) length);
      at += times;
    }
    return coded(isLast, lengths, literals);
  }

  private static DeflateBlock coded(boolean isLast, byte[] lengths, int literals)
      throws ZipException {
    return new Coded(
        isLast,
        new DeflateCode(Arrays.copyOf(lengths, literals)),
        new DeflateCode(Arrays.copyOfRange(lengths, literals, lengths.length)));
  }
}
