package org.ziggurat.settings;

import java.util.Locale;

/**
 * What becomes of tiles. The default is {@link #PLACE} where a file declares a mosaic, and {@link
 * #TILES} where images merely have stage positions.
 */
public enum Mosaic {
  /** Each tile is an image of its own, with its position. */
  TILES,
  /** The tiles make one image, each where the stage says. */
  PLACE,
  /** The tiles make one image, each where its overlaps with its neighbours match. */
  STITCH;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
