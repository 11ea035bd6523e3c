package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.operation.ReadPattern;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Fits one pyramid and its source into the budget. */
public final class BudgetFitter {
  private BudgetFitter() {}

  /** Nothing if the budget is below {@link #smallestBudget}. */
  public static Optional<ExecutionPlan.Part> fit(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    if (ComputedSource.cacheCount(source) > 0) {
      return fitWithCache(pyramid, CachePlanner.forPass(source, settings), resources);
    }
    return StagePlanner.schedule(pyramid, source.layout(), resources)
        .map(stages -> settings.has(Options.THREADS) ? stages : withStandby(stages, resources))
        .map(stages -> new ExecutionPlan.Part(pyramid, source, stages));
  }

  private static List<StagePlan> withStandby(List<StagePlan> stages, Resources resources) {
    return stages.stream().map(stage -> stage.withStandby(resources.budgetBytes())).toList();
  }

  public static long smallestBudget(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    Source read = CachePlanner.forPass(source, settings);
    return StagePlanner.smallestBudget(pyramid, read.layout(), resources);
  }

  /**
   * The engine keeps to half of the budget if it can, and the cache may have all that it leaves.
   * Nothing is spilled, since a computed block can be cut anywhere.
   */
  private static Optional<ExecutionPlan.Part> fitWithCache(
      Pyramid pyramid, Source source, Resources resources) {
    Resources half =
        Resources.of(resources.budgetBytes() / 2, resources.threads(), resources.writerBytes());
    return StagePlanner.schedule(pyramid, source.layout(), half)
        .or(() -> StagePlanner.schedule(pyramid, source.layout(), resources.withScratch(0)))
        .map(stages -> withCache(pyramid, source, stages, resources.budgetBytes()));
  }

  private static ExecutionPlan.Part withCache(
      Pyramid pyramid, Source source, List<StagePlan> stages, long budgetBytes) {
    StagePlan first = stages.getFirst();
    List<Coords> nests = new ArrayList<>(first.route().order().cells().reversed());
    nests.addFirst(first.route().order().read().min(nests.getFirst()));
    nests.add(first.stage().task());
    int threads = first.threads();
    long room = (budgetBytes - first.memoryBytes()) / threads * threads;
    ComputedSource.Cached cached =
        CachePlanner.withCaches(source, new ReadPattern(nests, true, threads), room);
    // Count the cache as per-thread memory, because it is freed with the readers.
    long threadBytes = first.threadBytes() + Math.ceilDiv(cached.cacheBytes(), threads);
    List<StagePlan> counted = new ArrayList<>(stages);
    counted.set(0, new StagePlan(first.route(), threads, threadBytes));
    return new ExecutionPlan.Part(
        pyramid, cached.source(), List.copyOf(counted), cached.readFactor(), cached.notes());
  }
}
