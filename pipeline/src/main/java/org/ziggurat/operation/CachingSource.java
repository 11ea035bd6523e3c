package org.ziggurat.operation;

import java.util.List;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;

/**
 * A source that computes its voxels from another's, through one cache that all its readers share.
 * What it re-reads depends on that cache and on the read order, not on its own blocks.
 */
public interface CachingSource extends Source {
  /** The same voxels, laid out for one pass over them all, and with no cache yet. */
  CachingSource forPass(Settings settings);

  /**
   * The same source, with the cache that suits a read order.
   *
   * @param nests the shapes in which it will be walked, from one read up to a task. Each is cut
   *     into the one before it, with x fastest.
   */
  Cached cachedFor(List<Coords> nests, int threads, long mostBytes);

  /**
   * A source that is ready for its pass.
   *
   * @param cacheBytes held once, besides each reader's {@link Layout#readerBytes}
   * @param readFactor how many times the stored bytes are expected to be read
   * @param notes sentences for the plan
   */
  record Cached(Source source, long cacheBytes, double readFactor, List<String> notes) {}
}
