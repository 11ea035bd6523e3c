package org.ziggurat.format.kit;

import java.util.Locale;
import org.ziggurat.image.Calibration;

/** The many spellings of units of length and time that files hold. */
public final class Units {
  private Units() {}

  /** A length in micrometres; NaN where the unit is no length, as {@code pixel} is none. */
  public static double micrometres(double value, String unit) {
    String name = unit.strip();
    if (name.equals("Mm") || name.equals("Pm")) {
      return Double.NaN;
    }
    name =
        name.toLowerCase(Locale.ROOT).replace("\\u00b5", "u").replace('µ', 'u').replace('μ', 'u');
    return switch (name.replace("metre", "meter")
        .replaceFirst("(?<=meter|micron|angstrom)s$", "")) {
      case "pm", "picometer" -> value / 1e6;
      case "å", "\\u00c5", "angstrom" -> value / 1e4;
      case "nm", "nanometer" -> value / 1e3;
      case "um", "micron", "micrometer" -> value;
      case "mm", "millimeter" -> value * 1e3;
      case "cm", "centimeter" -> value * 1e4;
      case "dm", "decimeter" -> value * 1e5;
      case "m", "meter" -> value * 1e6;
      case "km", "kilometer" -> value * 1e9;
      case "in", "inch", "inches" -> value * 25_400;
      default -> Double.NaN;
    };
  }

  /** Pixel sizes in micrometres from a resolution, which from 20 up is only a print setting. */
  public static Calibration unlessForPrint(double y, double x) {
    return Math.max(x, y) < 20 ? Calibration.micrometres(Double.NaN, y, x) : Calibration.NONE;
  }

  /** A duration in seconds; NaN where the unit is no time. */
  public static double seconds(double value, String unit) {
    String name =
        unit.strip()
            .toLowerCase(Locale.ROOT)
            .replace("\\u00b5", "u")
            .replace('µ', 'u')
            .replace('μ', 'u');
    return switch (name.replaceFirst("(?<=second|sec|minute|hour|day)s$", "")) {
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
}
