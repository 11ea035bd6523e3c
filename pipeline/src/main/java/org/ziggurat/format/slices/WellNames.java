package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.WellName;

/**
 * Finds the well in the names that screening microscopes give their files. A letter and a number
 * may also be a channel or a slice, as in {@code C01}, so it counts as a well only beside a
 * microscope's other marks, or where the letter changes from file to file.
 *
 * @param stems the names with {@link #WELL} in place of the well
 * @param wells each name's
 */
record WellNames(List<String> stems, List<String> wells) {
  /** Characters of no script, which stand in names for a well and for a unique identifier. */
  static final String WELL = "\uE000";

  static final String IDENTIFIER = "\uE001";

  static final int IDENTIFIER_LENGTH = 36;

  /** ImageXpress appends this to a name with nothing in between, even after a number. */
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}$");

  private static final String START = "(?<![A-Za-z0-9])";
  private static final String PADDED = "((?:A[A-F]|[A-Z])[0-9]{2})";

  /** Forms that only a plate has, with the well as the first group. */
  private static final List<Pattern> CERTAIN =
      Stream.of(
              "(?i)well[-_ ]?((?:A[A-F]|[A-Z])[-_ ]?[0-9]{1,2})(?![0-9])",
              START + "(r[0-9]{2}c[0-9]{2})f[0-9]", // Opera and Operetta
              START + "((?:A[A-F]|[A-Z]) - [0-9]{1,2})\\(", // IN Cell
              START + PADDED + "_T[0-9]{4}F[0-9]{3}", // CellVoyager
              START + PADDED + "f[0-9]{2,3}d[0-9]", // ArrayScan
              START + "([A-P][0-9]{2})_s[0-9]+_w[0-9]", // ImageXpress, as is the next
              START + "((?!C)[A-O][0-9]{2})_[sw][0-9]")
          .map(Pattern::compile)
          .toList();

  private static final Pattern POSSIBLE =
      Pattern.compile(START + "((?:A[A-F]|[A-Z])[0-9]{2}|[A-Pa-p][0-9]{1,2})(?![0-9])");

  /** Those of a plate of 1536 wells. */
  private static final int MOST_ROWS = 32;

  private static final int MOST_COLUMNS = 48;

  static String withoutIdentifier(String stem) {
    boolean mayHaveOne =
        stem.length() >= IDENTIFIER_LENGTH && stem.charAt(stem.length() - 13) == '-';
    return mayHaveOne ? UUID.matcher(stem).replaceFirst(IDENTIFIER) : stem;
  }

  /** Nothing unless every name has a well. */
  static Optional<WellNames> in(List<String> stems) {
    for (Pattern form : CERTAIN) {
      WellNames found = find(stems, form, 0);
      if (found != null && found.isOnPlate()) {
        return Optional.of(found);
      }
    }
    for (int skipped = 0; ; skipped++) {
      WellNames found = find(stems, POSSIBLE, skipped);
      if (found == null || found.spansRows()) {
        return Optional.ofNullable(found).filter(WellNames::isOnPlate);
      }
    }
  }

  /** Takes the same match in each name; null if one lacks it. */
  private static @Nullable WellNames find(List<String> stems, Pattern form, int skipped) {
    WellNames found = new WellNames(new ArrayList<>(), new ArrayList<>());
    for (String stem : stems) {
      MatchResult match = form.matcher(stem).results().skip(skipped).findFirst().orElse(null);
      if (match == null) {
        return null;
      }
      found.stems.add(stem.substring(0, match.start(1)) + WELL + stem.substring(match.end(1)));
      found.wells.add(match.group(1));
    }
    return found;
  }

  private boolean spansRows() {
    return wells.stream().distinct().map(text -> WellName.parse(text).row()).distinct().count() > 1;
  }

  private boolean isOnPlate() {
    return wells.stream()
        .distinct()
        .map(WellName::parse)
        .allMatch(
            well ->
                well.row() >= 1
                    && well.row() <= MOST_ROWS
                    && well.column() >= 1
                    && well.column() <= MOST_COLUMNS);
  }
}
