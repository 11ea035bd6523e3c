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

/** Plans one pyramid's stages, and the caches of its source, within the memory budget. */
public final class BudgetFitter {
  private BudgetFitter() {}

  /** Nothing if the budget is below {@link #smallestBudget}. */
  public static Optional<ExecutionPlan.Part> fit(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    if (ComputedSource.cacheCount(source) > 0) {
      return fitWithCache(pyramid, CachePlanner.forPass(source, settings), resources);
    }
    return StagePlanner.plan(pyramid, source.layout(), resources)
        .map(stages -> settings.has(Options.THREADS) ? stages : withExtraThreads(stages, resources))
        .map(stages -> new ExecutionPlan.Part(pyramid, source, stages));
  }

  private static List<StagePlan> withExtraThreads(List<StagePlan> stages, Resources resources) {
    return stages.stream().map(stage -> stage.withExtraThreads(resources.budgetBytes())).toList();
  }

  public static long smallestBudget(
      Pyramid pyramid, Source source, Resources resources, Settings settings) {
    Source read = CachePlanner.forPass(source, settings);
    return StagePlanner.smallestBudget(pyramid, read.layout(), resources);
  }

  /**
   * The engine gets at most half of the budget if that is enough, and the caches may have the rest.
   * Nothing is spilled, since a computed block can be cut anywhere.
   */
  private static Optional<ExecutionPlan.Part> fitWithCache(
      Pyramid pyramid, Source source, Resources resources) {
    Resources half =
        Resources.of(resources.budgetBytes() / 2, resources.threads(), resources.writerBytes())
            .withMostTaskBytes(resources.mostTaskBytes());
    return StagePlanner.plan(pyramid, source.layout(), half)
        .or(() -> StagePlanner.plan(pyramid, source.layout(), resources.withScratch(0)))
        .map(stages -> withCache(pyramid, source, stages, resources.budgetBytes()));
  }

  private static ExecutionPlan.Part withCache(
      Pyramid pyramid, Source source, List<StagePlan> stages, long budgetBytes) {
    StagePlan first = stages.getFirst();
    List<Coords> shapes = new ArrayList<>(first.readPlan().order().cells().reversed());
    shapes.addFirst(first.readPlan().order().read().min(shapes.getFirst()));
    shapes.add(first.stage().task());
    int threads = first.threads();
    long room = (budgetBytes - first.memoryBytes()) / threads * threads;
    ComputedSource.Cached cached =
        CachePlanner.withCaches(source, new ReadPattern(shapes, true, threads), room);
    // Count the cache as per-thread memory, because it is freed with the readers.
    long threadBytes = first.threadBytes() + Math.ceilDiv(cached.cacheBytes(), threads);
    List<StagePlan> counted = new ArrayList<>(stages);
    counted.set(0, new StagePlan(first.readPlan(), threads, threadBytes));
    return new ExecutionPlan.Part(
        pyramid, cached.source(), List.copyOf(counted), cached.readFactor(), cached.notes());
  }
}
