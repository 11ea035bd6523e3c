package org.ziggurat.format.zarr.read;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.json.JsonValue;

/** The value of the chunks that were never written. */
final class FillValue {
  private static final int LONGEST_NUMBER = 400;

  private FillValue() {}

  /** The voxel's bits; zero where there is no fill value. */
  static long bits(JsonValue value, StoredType element) {
    Object raw = value.raw();
    if (raw == null || raw instanceof Boolean) {
      return Objects.equals(raw, true) ? element.bitsOf(1) : 0;
    }
    String text = raw instanceof Number || raw instanceof String ? raw.toString() : "";
    try {
      if (text.length() > LONGEST_NUMBER) {
        throw new NumberFormatException();
      }
      if (!element.type().isFloat()) {
        return integer(new BigDecimal(text), element.type());
      }
      if (text.startsWith("0x")) {
        long bits = Long.parseUnsignedLong(text.substring(2), 16);
        return element.isHalfFloat() ? element.bitsOf(Float.float16ToFloat((short) bits)) : bits;
      }
      return element.bitsOf(Double.parseDouble(text));
    } catch (NumberFormatException | ArithmeticException _) {
      throw value.isNot("a value of type " + element.type());
    }
  }

  private static long integer(BigDecimal number, VoxelType type) {
    if (Math.abs((long) number.scale()) > LONGEST_NUMBER) {
      throw new ArithmeticException();
    }
    BigInteger whole = number.toBigIntegerExact();
    boolean fits =
        type.isUnsigned()
            ? whole.signum() >= 0 && whole.bitLength() <= 8 * type.bytes()
            : whole.bitLength() < 8 * type.bytes();
    if (!fits) {
      throw new ArithmeticException();
    }
    return whole.longValue();
  }
}
