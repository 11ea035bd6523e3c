package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.List;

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
          return new TileOverlap(
              Double.parseDouble(parts.getFirst()), Double.parseDouble(parts.getLast()));
        });
  }

  @Override
  public String toString() {
    return y == x ? plain(y) : plain(y) + "," + plain(x);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
