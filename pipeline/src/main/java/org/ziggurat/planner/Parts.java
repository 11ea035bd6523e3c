package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.operation.CachingSource;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Fits one pyramid and its source into the budget. */
public final class Parts {
  private Parts() {}

  /** Nothing if the budget is below {@link #smallestBudget}. */
  public static Optional<Blueprint.Part> fit(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    if (source instanceof CachingSource caching) {
      return fitWithCache(pyramid, caching.forPass(settings), resources);
    }
    return Scheduler.schedule(pyramid, source.layout(), resources)
        .map(stages -> settings.has(Options.THREADS) ? stages : withStandby(stages, resources))
        .map(stages -> new Blueprint.Part(pyramid, source, stages));
  }

  private static List<Schedule> withStandby(List<Schedule> stages, Resources resources) {
    return stages.stream().map(stage -> stage.withStandby(resources.budgetBytes())).toList();
  }

  public static long smallestBudget(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    Source read = source instanceof CachingSource caching ? caching.forPass(settings) : source;
    return Scheduler.smallestBudget(pyramid, read.layout(), resources);
  }

  /**
   * The engine keeps to half of the budget if it can, and the cache may have all that it leaves.
   * Nothing is spilled, since a computed block can be cut anywhere.
   */
  private static Optional<Blueprint.Part> fitWithCache(
      Pyramid pyramid, CachingSource source, Resources resources) {
    Resources half =
        Resources.of(resources.budgetBytes() / 2, resources.threads(), resources.writerBytes());
    return Scheduler.schedule(pyramid, source.layout(), half)
        .or(() -> Scheduler.schedule(pyramid, source.layout(), resources.withScratch(0)))
        .map(stages -> withCache(pyramid, source, stages, resources.budgetBytes()));
  }

  private static Blueprint.Part withCache(
      Pyramid pyramid, CachingSource source, List<Schedule> stages, long budgetBytes) {
    Schedule first = stages.getFirst();
    List<Coords> nests = new ArrayList<>(first.route().order().cells().reversed());
    nests.addFirst(first.route().order().read().min(nests.getFirst()));
    nests.add(first.stage().task());
    int threads = first.threads();
    long room = (budgetBytes - first.memoryBytes()) / threads * threads;
    CachingSource.Cached cached = source.cachedFor(nests, threads, room);
    // The cache lives as long as the threads' readers do, so each thread answers for a share.
    long threadBytes = first.threadBytes() + Math.ceilDiv(cached.cacheBytes(), threads);
    List<Schedule> counted = new ArrayList<>(stages);
    counted.set(0, new Schedule(first.route(), threads, threadBytes));
    return new Blueprint.Part(
        pyramid, cached.source(), List.copyOf(counted), cached.readFactor(), cached.notes());
  }
}
