package org.ziggurat.settings;

import java.util.Locale;

/** What becomes of the tiles of a file that declares a mosaic. */
public enum Mosaic {
  /** Each tile is an image of its own, with its position. */
  TILES,

  /** The tiles make one image, each where the file puts it. This is the default. */
  PLACE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
