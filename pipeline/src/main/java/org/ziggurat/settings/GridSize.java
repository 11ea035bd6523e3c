package org.ziggurat.settings;

import java.util.Locale;

/** How many tiles a regular mosaic has across and down, written {@code 5x4}. */
public record GridSize(int columns, int rows) {

  public GridSize {
    if (columns < 1 || rows < 1) {
      throw new IllegalArgumentException("Not a grid: " + columns + "x" + rows);
    }
  }

  static Syntax<GridSize> syntax() {
    return Syntax.of(
        "COLUMNSxROWS",
        "the numbers of columns and rows, such as 5x4",
        text -> {
          String[] parts = text.toLowerCase(Locale.ROOT).split("[x×]", -1);
          Syntax.require(parts.length == 2, text);
          return new GridSize(
              Integer.parseInt(parts[0].strip()), Integer.parseInt(parts[1].strip()));
        });
  }

  public long tiles() {
    return (long) columns * rows;
  }

  @Override
  public String toString() {
    return columns + "x" + rows;
  }
}
