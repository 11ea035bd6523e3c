package org.ziggurat.format.kit;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads the text in metadata, and the numbers that it spells out. */
public final class MetadataText {
  private static final int MOST_NUMBERS = 64;

  private MetadataText() {}

  /** The numbers in a text, separated by white space, with NaN for any other word. */
  public static List<Double> numbers(String text) {
    return text.isBlank()
        ? List.of()
        : Stream.of(text.strip().split("\\s+", MOST_NUMBERS)).map(MetadataText::number).toList();
  }

  /** NaN if the text is no number. Programs that follow their locale write a decimal comma. */
  public static double number(String text) {
    try {
      return text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace(',', '.'));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** The text in some bytes, up to its first NUL. */
  public static String decode(byte[] bytes, Charset charset) {
    String text = new String(bytes, charset);
    int end = text.indexOf('\0');
    return end < 0 ? text : text.substring(0, end);
  }

  /**
   * Bytes of any kind, in a form that XML and JSON can hold: as text if they are UTF-8 or Latin-1
   * without control characters, and otherwise as {@code base64:} and their code.
   */
  public static String textOrBase64(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    String text = new String(bytes, 0, end, StandardCharsets.UTF_8);
    if (text.indexOf('\uFFFD') >= 0) {
      text = new String(bytes, 0, end, StandardCharsets.ISO_8859_1);
    }
    return text.chars()
            .allMatch(c -> (c >= ' ' && c < 0xFFFE) || c == '\t' || c == '\n' || c == '\r')
        ? text
        : "base64:" + Base64.getEncoder().encodeToString(bytes);
  }

  /** What lies between the first {@code open} and the next {@code close}, or the text's end. */
  public static String between(String text, String open, String close) {
    int start = text.indexOf(open);
    if (start < 0) {
      return "";
    }
    int end = text.indexOf(close, start + open.length());
    return text.substring(start + open.length(), end < 0 ? text.length() : end).strip();
  }

  /** A colour from the first three numbers, each of which runs from 0 to {@code full}. */
  public static OptionalInt colour(List<Double> parts, double full) {
    if (parts.size() < 3 || parts.stream().anyMatch(part -> part.isNaN())) {
      return OptionalInt.empty();
    }
    return parts.stream()
        .limit(3)
        .mapToInt(part -> Math.clamp(Math.round(part / full * 255), 0, 255))
        .reduce((high, low) -> (high << 8) | low);
  }
}
