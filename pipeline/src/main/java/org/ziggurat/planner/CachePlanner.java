package org.ziggurat.planner;

import static org.ziggurat.operation.ComputedSource.cacheCount;

import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.image.Source;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.operation.ReadPattern;
import org.ziggurat.settings.Settings;

/** Plans the caches of a chain of {@link ComputedSource}s, however they are nested. */
final class CachePlanner {
  private CachePlanner() {}

  /** The same chain, with each source laid out for one pass and with no cache yet. */
  static Source forPass(Source source, Settings settings) {
    return cacheCount(source) > 0 && source instanceof ComputedSource computed
        ? computed.withInput(forPass(computed.input(), settings)).forPass(settings)
        : source;
  }

  /**
   * Sizes the caches from the innermost outwards. Each may take an even share of the room, and
   * whatever the inner ones leave.
   */
  static ComputedSource.Cached withCaches(Source source, ReadPattern pattern, long room) {
    int caches = cacheCount(source);
    if (caches == 0 || !(source instanceof ComputedSource computed)) {
      return new ComputedSource.Cached(source, 0, 1, List.of());
    }
    long share = computed.hasCache() ? room / caches : 0;
    ComputedSource.Cached inner =
        withCaches(computed.input(), computed.inputPattern(pattern), room - share);
    ComputedSource.Cached outer =
        computed.withInput(inner.source()).withCache(pattern, room - inner.cacheBytes());
    return new ComputedSource.Cached(
        outer.source(),
        inner.cacheBytes() + outer.cacheBytes(),
        inner.readFactor() * outer.readFactor(),
        Stream.concat(inner.notes().stream(), outer.notes().stream()).distinct().toList());
  }
}
