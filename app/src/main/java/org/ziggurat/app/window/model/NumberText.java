package org.ziggurat.app.window.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.ByteSize;

/** Numbers as the window prints them. */
public final class NumberText {
  private NumberText() {}

  /** Such as "1 file" or "12,000 files". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Rounds down, so that 100% means finished. */
  public static String percent(double fraction) {
    return (int) (100 * fraction) + "%";
  }

  public static String rate(double bytesPerSecond) {
    return ByteSize.describe((long) bytesPerSecond) + "/s";
  }

  static String duration(double seconds) {
    long whole = Math.round(seconds);
    if (whole < 60) {
      return seconds < 9.95
          ? String.format(Locale.ROOT, "%.1f s", Math.max(0.1, seconds))
          : whole + " s";
    }
    return whole < 3600
        ? whole / 60 + " min " + whole % 60 + " s"
        : whole / 3600 + " h " + whole / 60 % 60 + " min";
  }

  /** The sides in the order z, y, x, without z for a flat image. */
  static String shape(Coords shape, boolean flat) {
    return spatial(flat)
        .map(axis -> Long.toString(shape.get(axis)))
        .collect(Collectors.joining(" × "));
  }

  /** As {@link #shape}, with a question mark for each size that is not known. */
  static String voxel(Calibration calibration, boolean flat) {
    if (spatial(flat).noneMatch(axis -> calibration.get(axis).physical())) {
      return "not calibrated";
    }
    return spatial(flat)
        .map(calibration::get)
        .map(spacing -> spacing.physical() ? number(spacing.step()) : "?")
        .collect(Collectors.joining(" × ", "", " µm"));
  }

  static Stream<Axis> spatial(boolean flat) {
    return Axis.SPATIAL.stream().skip(flat ? 1 : 0);
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
