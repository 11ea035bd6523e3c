package org.ziggurat.format.nrrd;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;

/** The vectors in a header's {@code space directions} and {@code space origin}. */
final class NrrdVectors {
  private static final int MOST_PARTS = 4;

  private NrrdVectors() {}

  /** The parts of {@code (1,0,0)}; none for {@code none}, or for a vector of NaN. */
  static List<Double> parts(String text) {
    List<Double> parts = words(text).stream().map(MetadataText::number).toList();
    return parts.stream().allMatch(Double::isFinite) ? parts : List.of();
  }

  private static List<String> words(String text) {
    return text.startsWith("(")
        ? List.of(text.replaceAll("[(),]", " ").strip().split("\\s+", -1))
        : List.of();
  }

  /**
   * Refuses any that is not a number for each dimension of the space. With a decimal comma, {@code
   * (0,5,0,0)} would be a step of 5 along y; and an axis with no step would become channels.
   */
  static void check(NrrdHeader header) {
    List<String> vectors =
        Stream.concat(
                header.parts("spacedirections").stream(), header.parts("spaceorigin").stream())
            .filter(text -> !text.equalsIgnoreCase("none"))
            .toList();
    for (String vector : vectors) {
      long size = spaceDimension(header, vectors.getFirst());
      List<String> words = words(vector);
      if (words.size() != size || !words.stream().allMatch(NrrdVectors::isNumber)) {
        throw new ZigguratException(
            "%s has a space direction or origin that is not %d numbers in brackets; write it with decimal points, and commas between."
                .formatted(header.file, size));
      }
    }
  }

  private static boolean isNumber(String word) {
    return Double.isFinite(MetadataText.number(word)) || word.matches("(?i)-?nan");
  }

  private static long spaceDimension(NrrdHeader header, String first) {
    if (header.has("spacedimension")) {
      return header.whole(header.get("spacedimension"), "space dimension");
    }
    if (header.has("space")) {
      return header.get("space").toLowerCase(Locale.ROOT).matches(".*time|rast|last|lpst") ? 4 : 3;
    }
    return Math.clamp(words(first).size(), 1, MOST_PARTS);
  }
}
