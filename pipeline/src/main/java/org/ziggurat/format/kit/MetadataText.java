package org.ziggurat.format.kit;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Numbers that metadata spells out. */
public final class MetadataText {
  private static final int MOST_NUMBERS = 64;

  private MetadataText() {}

  /** The numbers in a text, between spaces, with NaN for a word that is none. */
  public static List<Double> numbers(String text) {
    return text.isBlank()
        ? List.of()
        : Stream.of(text.strip().split("\\s+", MOST_NUMBERS)).map(MetadataText::number).toList();
  }

  /** Programs that follow their locale write a decimal comma. */
  private static double number(String word) {
    try {
      return Double.parseDouble(word.replace(',', '.'));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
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
