package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.operation.ComputedSource;

/**
 * Splits many threads into groups that each do tasks of their own. A file system lets one thread at
 * a time into a file, so many threads on one task would queue for its shards.
 *
 * <p>The tasks themselves stay as they are, so a run may be resumed with other groups.
 */
public final class GroupPlanner {
  /** Writing is about a tenth of the work, so this many seldom meet in one shard. */
  private static final int LEAST_THREADS = 4;

  private GroupPlanner() {}

  /** The same part, with as many groups in each stage as its threads and the resources allow. */
  public static ExecutionPlan.Part split(ExecutionPlan.Part part, Resources resources) {
    if (ComputedSource.cacheCount(part.source()) > 0) {
      return part; // Its caches are sized for one task at a time.
    }
    List<StagePlan> stages = new ArrayList<>();
    for (StagePlan stagePlan : part.stages()) {
      stages.add(split(stagePlan, resources));
    }
    return new ExecutionPlan.Part(
        part.pyramid(), part.source(), List.copyOf(stages), part.readFactor(), part.notes());
  }

  private static StagePlan split(StagePlan whole, Resources resources) {
    Stage stage = whole.stage();
    ReadOrder order = whole.readPlan().order();
    // A stop loses every task in hand, so together they keep to the limit for one.
    long tasks = Math.min(stage.taskCount(), resources.mostTaskBytes() / stage.taskBytes());
    int most = (int) Math.min(tasks, whole.threads() / LEAST_THREADS);
    if (most < 2 || order.layout().isSequential()) {
      return whole;
    }
    ReadPlan least = ReadPlan.dryRun(stage, order, Long.MAX_VALUE).orElseThrow();
    for (int groups = most; groups > 1; groups--) {
      long spare =
          least.spareFor(Math.ceilDiv(whole.threads(), groups))
              + Math.ceilDiv(whole.extraThreads(), groups);
      ReadPlan each = least.withSpare(spare);
      StagePlan split =
          new StagePlan(
              each,
              groups,
              whole.threads(),
              whole.extraThreads(),
              whole.threadBytes(),
              whole.spill());
      if (split.memoryBytes() <= resources.budgetBytes()
          && (long) groups * each.buffers().getFirst() <= ReadPlan.MOST_OPEN_TILES) {
        return split;
      }
    }
    return whole;
  }
}
