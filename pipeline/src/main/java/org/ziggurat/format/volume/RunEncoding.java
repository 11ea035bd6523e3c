package org.ziggurat.format.volume;

import java.util.Locale;
import org.ziggurat.util.FileNames;

/** How a run of bytes is stored. Any but {@link #RAW} can only be decoded in order. */
public enum RunEncoding {
  RAW(1),
  GZIP(1032),
  BZIP2(Double.POSITIVE_INFINITY),
  /** Decimal numbers, which decode to little-endian values. */
  TEXT(8),
  /** Two hexadecimal digits for each byte. */
  HEX(0.5);

  /** The most bytes that one stored byte can decode to. */
  final double bestRatio;

  RunEncoding(double bestRatio) {
    this.bestRatio = bestRatio;
  }

  /** The compression that a file's first bytes show, with one {@code char} for each. */
  public static RunEncoding of(String head) {
    if (head.startsWith("\u001F\u008B\b")) {
      return GZIP;
    }
    return head.startsWith("BZh") && head.startsWith("1AY&SY", 4) ? BZIP2 : RAW;
  }

  /** The compression that a name's ending shows, for files whose bytes may be anything. */
  public static RunEncoding ofName(String name) {
    return switch (FileNames.ending(name)) {
      case "gz" -> GZIP;
      case "bz2" -> BZIP2;
      default -> RAW;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
