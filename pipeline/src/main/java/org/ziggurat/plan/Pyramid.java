package org.ziggurat.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Downsample;

/**
 * The levels that one image, or one of its masks, will get.
 *
 * @param series the image's index in the dataset
 * @param label for a mask, its index among the series' labels
 * @param levels full resolution first
 * @param copy present if the full resolution is the source's own compressed tiles
 */
public record Pyramid(
    int series,
    OptionalInt label,
    ImageInfo info,
    Downsample method,
    List<Level> levels,
    Optional<TileCopy> copy) {
  public Pyramid {
    levels = List.copyOf(levels);
  }

  /** A pyramid whose every level is encoded from its voxels. */
  public Pyramid(
      int series, OptionalInt label, ImageInfo info, Downsample method, List<Level> levels) {
    this(series, label, info, method, levels, Optional.empty());
  }

  /** The codec of the levels that are encoded, where the plan's is the given one. */
  public Compression compression(Compression ofPlan) {
    return copy.isPresent() ? copy.get().reductions() : ofPlan;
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
