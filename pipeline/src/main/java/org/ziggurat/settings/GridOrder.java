package org.ziggurat.settings;

import java.util.Locale;
import org.ziggurat.image.Coords;

/** The order in which a grid's tiles were taken, starting at the top left. */
public enum GridOrder {
  ROWS,
  COLUMNS,
  /** Row by row, with every second row running backwards. */
  SNAKE_ROWS,
  SNAKE_COLUMNS;

  /** The row and the column of a tile, as y and x. */
  public Coords cellOf(int tile, GridSize grid) {
    boolean isByRows = this == ROWS || this == SNAKE_ROWS;
    int length = isByRows ? grid.columns() : grid.rows();
    int line = tile / length;
    boolean isBackwards = (this == SNAKE_ROWS || this == SNAKE_COLUMNS) && line % 2 == 1;
    int along = isBackwards ? length - 1 - tile % length : tile % length;
    return isByRows ? new Coords(0, 0, 0, line, along) : new Coords(0, 0, 0, along, line);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
