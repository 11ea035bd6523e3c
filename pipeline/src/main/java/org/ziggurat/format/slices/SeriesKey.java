package org.ziggurat.format.slices;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.WellName;

/**
 * What tells one series of a folder from the others, in the order of the series.
 *
 * @param label the values of the pattern's {@code {s}}; may be empty, as may the field
 */
record SeriesKey(String label, Optional<WellName> well, String field)
    implements Comparable<SeriesKey> {
  private static final Comparator<SeriesKey> ORDER =
      Comparator.comparing(SeriesKey::label, NaturalOrder.INSTANCE)
          .thenComparing(key -> key.well.orElse(new WellName(0, 0)))
          .thenComparing(SeriesKey::field, NaturalOrder.INSTANCE);

  static SeriesKey of(NamePattern pattern, MatchResult match, Path folder) {
    String text = pattern.value(match, NamePattern.WELL);
    Optional<WellName> well = text.isEmpty() ? Optional.empty() : Optional.of(WellName.parse(text));
    if (well.isPresent() && Math.min(well.get().row(), well.get().column()) < 1) {
      throw new ZigguratException(
          "%s in %s has the well %s, but rows and columns start at 1; correct --pattern."
              .formatted(match.group(), folder, text));
    }
    return new SeriesKey(pattern.value(match, 's'), well, pattern.value(match, NamePattern.FIELD));
  }

  @Override
  public int compareTo(SeriesKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return Stream.of(
            label, well.map(WellName::toString).orElse(""), field.isEmpty() ? "" : "field " + field)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
