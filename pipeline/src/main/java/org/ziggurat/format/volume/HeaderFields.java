package org.ziggurat.format.volume;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.ziggurat.format.kit.MetadataText;

/** Reads the fields of a binary header. */
public final class HeaderFields {
  private HeaderFields() {}

  /** A 32-bit float as the decimal that its writer meant: 0.3, and not 0.30000001192. */
  public static double decimal(float value) {
    return Double.parseDouble(Float.toString(value));
  }

  public static double decimal(ByteBuffer header, int offset) {
    return decimal(header.getFloat(offset));
  }

  public static byte[] bytes(ByteBuffer header, int offset, int length) {
    byte[] bytes = new byte[length];
    header.get(offset, bytes);
    return bytes;
  }

  /** Text of a fixed length, up to its first NUL and without its padding. */
  public static String text(ByteBuffer header, int offset, int length) {
    return MetadataText.decode(bytes(header, offset, length), StandardCharsets.ISO_8859_1)
        .replaceAll("\\p{Cntrl}", " ")
        .strip();
  }

  /** A number as a label, with up to six digits and no exponent. */
  public static String label(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(new MathContext(6)).stripTrailingZeros().toPlainString()
        : "NaN";
  }
}
