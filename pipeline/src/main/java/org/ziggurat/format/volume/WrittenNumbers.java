package org.ziggurat.format.volume;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import org.ziggurat.image.VoxelType;

/** The little-endian bytes of numbers that are written as text. */
final class WrittenNumbers extends InputStream {
  private static final int LONGEST_NUMBER = 400;

  private final InputStream text;
  private final VoxelType type;
  private final boolean isHexadecimal;
  private final StringBuilder word = new StringBuilder();
  private long bits;
  private int bytesLeft;

  private WrittenNumbers(InputStream text, VoxelType type, boolean isHexadecimal) {
    this.text = text;
    this.type = type;
    this.isHexadecimal = isHexadecimal;
  }

  /** With white space or commas between the numbers. */
  static InputStream decimal(InputStream text, VoxelType type) {
    return new WrittenNumbers(text, type, false);
  }

  /** With two digits for each byte, and white space anywhere. */
  static InputStream hexadecimal(InputStream text) {
    return new WrittenNumbers(text, VoxelType.UINT8, true);
  }

  @Override
  public int read() throws IOException {
    if (bytesLeft == 0) {
      String number = nextWord();
      if (number.isEmpty()) {
        return -1;
      }
      try {
        bits = isHexadecimal ? HexFormat.fromHexDigits(number, 0, 2) : bitsOf(number);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IOException("a value is not a number of the type " + type, e);
      }
      bytesLeft = type.bytes();
    }
    return (int) (bits >>> (8 * (type.bytes() - bytesLeft--))) & 0xFF;
  }

  /** The inherited method would swallow an error after the first byte. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    for (int count = 0; count < length; count++) {
      int next = read();
      if (next < 0) {
        return count == 0 ? -1 : count;
      }
      into[offset + count] = (byte) next;
    }
    return length;
  }

  private String nextWord() throws IOException {
    word.setLength(0);
    while (!isHexadecimal || word.length() < 2) {
      int next = text.read();
      boolean isGap = next == ',' || Character.isWhitespace(next);
      if (next < 0 || (isGap && !word.isEmpty() && !isHexadecimal)) {
        break;
      }
      if (!isGap && word.append((char) next).length() > LONGEST_NUMBER) {
        throw new IOException("a value is too long to be a number");
      }
    }
    return word.toString();
  }

  private long bitsOf(String number) {
    if (type.isFloat()) {
      String spelled =
          switch (number.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> "NaN";
            case "inf", "+inf" -> "Infinity";
            case "-inf" -> "-Infinity";
            default -> number;
          };
      return type == VoxelType.FLOAT32
          ? Float.floatToRawIntBits(Float.parseFloat(spelled))
          : Double.doubleToRawLongBits(Double.parseDouble(spelled));
    }
    BigInteger value = new BigInteger(number);
    if (value.bitLength() > 8 * type.bytes() - (type.isUnsigned() ? 0 : 1)
        || (type.isUnsigned() && value.signum() < 0)) {
      throw new NumberFormatException();
    }
    return value.longValue();
  }
}
