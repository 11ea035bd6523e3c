package org.ziggurat.planner;

import java.util.Iterator;
import java.util.Optional;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * How one stage will be run.
 *
 * @param readPlan has the buffers of one group
 * @param groups how many tasks are done side by side, each by a group of the threads
 * @param extraThreads further threads, which start only if the others wait for storage
 * @param threadBytes what each thread holds: its reader, its writer and its scratch buffer
 * @param spill if present, the tasks read this and not the source
 */
public record StagePlan(
    ReadPlan readPlan,
    int groups,
    int threads,
    int extraThreads,
    long threadBytes,
    Optional<Spill> spill) {
  /** So many requests at once keep a disk or a share busy. */
  private static final int THREADS_FOR_SLOW_STORAGE = 16;

  private static final long MOST_EXTRA_BYTES = 256L << 20;

  StagePlan(ReadPlan readPlan, int threads, long threadBytes) {
    this(readPlan, 1, threads, 0, threadBytes, Optional.empty());
  }

  StagePlan withSpill(Spill newSpill) {
    return new StagePlan(
        readPlan, groups, threads, extraThreads, threadBytes, Optional.of(newSpill));
  }

  /** Spends some of what is left of the budget on extra threads, with a spare tile for each. */
  StagePlan withExtraThreads(long budgetBytes) {
    long limit = Math.min(budgetBytes, memoryBytes() + MOST_EXTRA_BYTES);
    for (int more = THREADS_FOR_SLOW_STORAGE - threads; more > 0; more--) {
      StagePlan larger =
          new StagePlan(
              readPlan.withSpare(Math.ceilDiv(more, groups)),
              groups,
              threads,
              more,
              threadBytes,
              spill);
      if (larger.memoryBytes() <= limit) {
        return larger;
      }
    }
    return this;
  }

  public Stage stage() {
    return readPlan.stage();
  }

  /** The boxes of whole tasks that share a spill. A stage that does not spill is all one window. */
  public Iterator<Box> windows() {
    return GridIterators.split(stage().bounds(), Coords.ZEROS, windowShape());
  }

  /** The window that holds a voxel. */
  public Box windowAt(Coords voxel) {
    return Box.cell(voxel.floorDiv(windowShape()), windowShape()).intersect(stage().bounds());
  }

  private Coords windowShape() {
    return spill.isPresent() ? spill.get().window() : stage().bounds().shape();
  }

  public long memoryBytes() {
    long spilling = spill.map(each -> each.threads() * each.threadBytes()).orElse(0L);
    return Math.max(
        spilling, groups * readPlan.tileBytes() + (threads + extraThreads) * threadBytes);
  }
}
