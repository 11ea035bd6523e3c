package org.ziggurat.operation;

import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Box;
import org.ziggurat.image.Layout;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.settings.Settings;

/**
 * A source that computes its voxels from another's. The planner follows a chain of these down to
 * the stored source, gives each the cache that it needs, and multiplies their re-reading.
 */
public interface ComputedSource extends Source {
  Source input();

  /** The same computation on another source of the same voxels. */
  ComputedSource withInput(Source same);

  /** The box of the input that a region is computed from, or one that holds that box. */
  Box inputRegion(Box region);

  /** How the input is read when this is read in a pattern. */
  default ReadPattern inputPattern(ReadPattern own) {
    return own;
  }

  /** The same voxels, laid out for one pass over them all and not for previews. */
  default ComputedSource forPass(Settings settings) {
    return this;
  }

  /** Whether its readers share a cache, whose size decides how often the input is read. */
  default boolean hasCache() {
    return false;
  }

  /** How many sources with a cache a chain holds. */
  static int cacheCount(Source source) {
    return source instanceof ComputedSource computed
        ? (computed.hasCache() ? 1 : 0) + cacheCount(computed.input())
        : 0;
  }

  /** The same source, with the cache that suits a pattern. */
  default Cached withCache(ReadPattern own, long mostBytes) {
    return new Cached(this, 0, 1, List.of());
  }

  @Override
  default boolean isAcquired(Box region) {
    return input().isAcquired(inputRegion(region));
  }

  @Override
  default List<VoxelFiles> files(Box region) {
    return input().files(inputRegion(region));
  }

  @Override
  default Optional<Tiling> tiling() {
    return input().tiling();
  }

  /**
   * A source with its cache planned.
   *
   * @param cacheBytes held once, besides each reader's {@link Layout#readerBytes}
   * @param readFactor how many times its input is expected to be read
   * @param notes sentences for the plan
   */
  record Cached(Source source, long cacheBytes, double readFactor, List<String> notes) {}
}
