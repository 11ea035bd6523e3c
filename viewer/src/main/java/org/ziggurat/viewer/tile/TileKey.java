package org.ziggurat.viewer.tile;

import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Coords;

/** Names one tile by its place among its grid's tiles. */
public record TileKey(TileGrid grid, Coords index) {
  // Written by hand because the generated pair is slow to link, which delays the first slice.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TileKey key && grid.equals(key.grid) && index.equals(key.index);
  }

  @Override
  public int hashCode() {
    return 31 * grid.hashCode() + index.hashCode();
  }
}
