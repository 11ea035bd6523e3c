package org.ziggurat.plan;

import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Downsample;

/**
 * The levels that one image, or one of its masks, will get.
 *
 * @param series the image's index in the dataset
 * @param label for a mask, its index among the series' labels
 * @param levels full resolution first
 */
public record Pyramid(
    int series, OptionalInt label, ImageInfo info, Downsample method, List<Level> levels) {
  public Pyramid {
    levels = List.copyOf(levels);
  }

  /** The factors, each 1 or 2, that lead from a level to the next. */
  public Coords step(int level) {
    return levels.get(level + 1).factor().floorDiv(levels.get(level).factor());
  }

  /** The size of all levels, uncompressed. */
  public long bytes() {
    return levels.stream().mapToLong(level -> level.shape().volume()).sum() * info.type().bytes();
  }
}
