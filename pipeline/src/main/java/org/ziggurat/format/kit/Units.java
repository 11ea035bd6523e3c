package org.ziggurat.format.kit;

import java.util.Locale;
import org.ziggurat.image.Calibration;

/** Converts lengths and times, in the many spellings of their units that files use. */
public final class Units {
  private Units() {}

  /** A length in micrometres; NaN for a unit that is not a length, such as {@code pixel}. */
  public static double micrometres(double value, String unit) {
    String name = unit.strip();
    if (name.equals("Mm") || name.equals("Pm")) {
      return Double.NaN;
    }
    return switch (singular(normalise(name).replace("metre", "meter").replace("inches", "inch"))) {
      case "pm", "picometer" -> value / 1e6;
      case "å", "\\u00c5", "angstrom" -> value / 1e4;
      case "nm", "nanometer" -> value / 1e3;
      case "um", "micron", "micrometer" -> value;
      case "mm", "millimeter" -> value * 1e3;
      case "cm", "centimeter" -> value * 1e4;
      case "dm", "decimeter" -> value * 1e5;
      case "m", "meter" -> value * 1e6;
      case "km", "kilometer" -> value * 1e9;
      case "in", "inch" -> value * 25_400;
      default -> Double.NaN;
    };
  }

  /**
   * Pixel sizes in micrometres from a resolution tag. A size of 20 or more is taken for a print
   * setting, such as 300 dpi, and ignored.
   */
  public static Calibration unlessForPrint(double y, double x) {
    return Math.max(x, y) < 20 ? Calibration.micrometres(Double.NaN, y, x) : Calibration.NONE;
  }

  /** A duration in seconds; NaN for a unit that is not a time. */
  public static double seconds(double value, String unit) {
    return switch (singular(normalise(unit.strip()))) {
      case "ps", "picosecond" -> value / 1e12;
      case "ns", "nanosecond" -> value / 1e9;
      case "us", "usec", "microsecond" -> value / 1e6;
      case "ms", "msec", "millisecond" -> value / 1e3;
      case "s", "sec", "second" -> value;
      case "min", "minute" -> value * 60;
      case "h", "hr", "hour" -> value * 3600;
      case "d", "day" -> value * 86_400;
      default -> Double.NaN;
    };
  }

  /** A word without a plural's s. Symbols such as ms are too short to be words. */
  private static String singular(String unit) {
    return unit.length() > 3 && unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit;
  }

  /** Lower case, with u for the micro sign, the Greek mu and ImageJ's escape for the former. */
  private static String normalise(String unit) {
    return unit.toLowerCase(Locale.ROOT)
        .replace("\\u00b5", "u")
        .replace('µ', 'u')
        .replace('μ', 'u')
        // Older programs write these two signs as one byte, which UTF-8 reads as the unknown
        // letter.
        .replace("\uFFFDm", "um")
        .replace("\uFFFDs", "us")
        .replace('\uFFFD', 'å');
  }
}
