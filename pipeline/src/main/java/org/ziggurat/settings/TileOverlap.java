package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.List;
import org.ziggurat.error.SettingsException;

/** How much of its height and of its width a tile shares with the next, in percent. */
public record TileOverlap(double y, double x) {
  public static final TileOverlap NONE = new TileOverlap(0, 0);

  public TileOverlap {
    if (!(y >= 0 && y < 100 && x >= 0 && x < 100)) {
      throw new IllegalArgumentException("Not an overlap: " + y + "," + x);
    }
  }

  static Syntax<TileOverlap> syntax() {
    return Syntax.of(
        "PERCENT",
        "a percentage below 100, such as 10, or one for y and one for x",
        text -> {
          List<String> parts = Syntax.parts(text.replace("%", ""));
          Syntax.require(parts.size() <= 2, text);
          TileOverlap overlap =
              new TileOverlap(
                  Double.parseDouble(parts.getFirst()), Double.parseDouble(parts.getLast()));
          if (overlap.looksLikeFraction() && !text.contains("%")) {
            throw new SettingsException(
                "--overlap is in percent, so a tenth is 10; if you do mean less than 1, add the"
                    + " sign, as in 0.5%.");
          }
          return overlap;
        });
  }

  /** Other stitchers take 0.1 for 10%. */
  private boolean looksLikeFraction() {
    return Math.max(y, x) > 0 && Math.max(y, x) < 1;
  }

  @Override
  public String toString() {
    return (y == x ? plain(y) : plain(y) + "," + plain(x)) + (looksLikeFraction() ? "%" : "");
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
