package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;

/** The loosely encoded text that TIFF tags hold. */
final class Text {
  private Text() {}

  /** UTF-8, or Latin-1 where it is not that, up to the first NUL. */
  static String decode(byte[] bytes) {
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    String text = new String(bytes, 0, length, UTF_8);
    return text.indexOf(0xFFFD) < 0
        ? text
        : new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
  }

  /** What lies between the first {@code open} and the next {@code close}, or the end. */
  static String between(String text, String open, String close) {
    int start = text.indexOf(open);
    if (start < 0) {
      return "";
    }
    int end = text.indexOf(close, start + open.length());
    return text.substring(start + open.length(), end < 0 ? text.length() : end).strip();
  }

  /** The number that a text spells, with a decimal point or comma; NaN if it is none. */
  static double number(String text) {
    try {
      return text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace(',', '.'));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** XML's text without its predefined entities. */
  static String unescape(String xml) {
    return xml.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&apos;", "'")
        .replace("&#181;", "µ")
        .replace("&#38;", "&")
        .replace("&amp;", "&");
  }

  /** A count and its noun: "1 page", "2 pages". */
  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
