package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in bytes, as people write and read them. Every unit is a power of 1024. */
public final class ByteSize {
  private static final String PREFIXES = "kmgtpe";
  private static final Pattern SIZE = Pattern.compile("([0-9]+(?:\\.[0-9]+)?) *(?:([kmgt])i?)?b?");

  private ByteSize() {}

  /** A size rounded for reading, such as {@code 1.5 GiB}. */
  public static String describe(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    long tenths = Math.round(Math.scalb((double) bytes, -10 * power) * 10);
    String number =
        tenths < 1000 ? tenths / 10 + "." + tenths % 10 : Long.toString((tenths + 5) / 10);
    return number + " " + Character.toUpperCase(PREFIXES.charAt(power - 1)) + "iB";
  }

  static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    Syntax.require(size.matches(), text);
    int power = size.group(2) == null ? 0 : PREFIXES.indexOf(size.group(2)) + 1;
    BigDecimal bytes =
        new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
    long whole = bytes.toBigInteger().longValueExact();
    return Syntax.require(whole > 0, whole);
  }

  /** The shortest text that {@link #parse} reads as exactly this size. */
  static String exact(long bytes) {
    int power = Math.min(4, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * power)) + (power == 0 ? "" : PREFIXES.substring(power - 1, power));
  }
}
