package org.ziggurat.format.tiff;

import org.ziggurat.format.kit.BinaryInput;

/**
 * The position of a tag's values in the file, which is inside the IFD entry if they fit there.
 *
 * @param type TIFF's number for the type of a value
 */
record TagValues(int type, long count, long position) {
  static final int RATIONAL = 5;
  static final int SIGNED_RATIONAL = 10;
  static final int FLOAT = 11;
  static final int DOUBLE = 12;

  /** The size of one value of a type. */
  static int width(int type) {
    return switch (type) {
      case 3, 8 -> 2;
      case 4, 9, FLOAT, 13 -> 4;
      case RATIONAL, SIGNED_RATIONAL, DOUBLE, 16, 17, 18 -> 8;
      default -> 1;
    };
  }

  /** Two unsigned 32-bit numbers, the first divided by the second. */
  static double rational(BinaryInput input, long position) {
    return (double) input.number(position, 4) / input.number(position + 4, 4);
  }

  int width() {
    return width(type);
  }

  long positionOf(long index) {
    return position + index * width();
  }
}
