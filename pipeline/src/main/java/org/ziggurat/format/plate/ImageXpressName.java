package org.ziggurat.format.plate;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.WellName;

/**
 * The name of an ImageXpress file, such as {@code TimePoint_1/ZStep_4/Plate_B03_s2_w1.TIF}.
 *
 * @param plate what comes before the well
 * @param z 0 for a projection, and for any file outside the {@code ZStep} folders
 * @param hasGuid whether a unique identifier ends the name
 */
record ImageXpressName(
    String path,
    String plate,
    PlaneRecord.Field field,
    int wave,
    int t,
    int z,
    boolean isThumbnail,
    boolean hasGuid) {
  /** Nothing parts the identifier from the number before it, so only its length tells. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(.*)_)?((?:A[A-F]|[A-Z])[0-9]{2})(?:_s([0-9]{1,5}))?(?:_w([0-9]{1,2}))?(_[Tt]humb)?"
              + "(_?\\[?\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}]?)?(\\.(?i:tiff?))");

  /** Nothing if a file's name is of another form. */
  static Optional<ImageXpressName> parse(String subfolder, String name, int t, int z) {
    return match(name)
        .map(
            parts ->
                new ImageXpressName(
                    subfolder.concat(name),
                    Objects.requireNonNullElse(parts.group(1), ""),
                    new PlaneRecord.Field(WellName.parse(parts.group(2)), orOne(parts.group(3))),
                    orOne(parts.group(4)),
                    t,
                    z,
                    parts.group(5) != null,
                    parts.group(6) != null))
        .filter(parsed -> parsed.field.well().column() > 0);
  }

  private static Optional<MatchResult> match(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches() ? Optional.of(parts) : Optional.empty();
  }

  private static int orOne(@Nullable String number) {
    return number == null ? 1 : Integer.parseInt(number);
  }

  /** The path that a file would have in another field, with a star for its identifier. */
  static String inField(String path, PlaneRecord.Field field) {
    int start = path.lastIndexOf('/') + 1;
    MatchResult parts = match(path.substring(start)).orElseThrow();
    return path.substring(0, start + parts.start(2))
        + WellName.letters(field.well().row())
        + String.format(Locale.ROOT, "%02d", field.well().column())
        + (parts.group(3) == null ? "" : "_s" + field.number())
        + (parts.group(4) == null ? "" : "_w" + parts.group(4))
        + (parts.group(6) == null ? "" : "*")
        + parts.group(7);
  }
}
