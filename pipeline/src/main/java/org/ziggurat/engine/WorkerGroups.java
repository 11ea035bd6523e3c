package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.planner.ReadPlan;
import org.ziggurat.planner.StagePlan;

/**
 * Deals a stage's workers out to groups. Each group has a {@link Cascade} of its own, and so its
 * own tasks, files, buffers and lock. When one has no task left, its workers join the next.
 */
final class WorkerGroups implements AutoCloseable {
  private final Iterator<Map.Entry<Journal.TaskId, Box>> tasks;
  private final List<Cascade> cascades = new ArrayList<>();
  private final AtomicInteger members = new AtomicInteger();

  /** There must be a task. With fewer tasks than the plan has groups, each gets more buffers. */
  WorkerGroups(
      StagePlan stagePlan,
      Iterator<Map.Entry<Journal.TaskId, Box>> tasks,
      Consumer<Work.Task> onTaskDone,
      Counters counters) {
    this.tasks = tasks;
    List<Map.Entry<Journal.TaskId, Box>> first = new ArrayList<>();
    while (first.size() < stagePlan.groups() && tasks.hasNext()) {
      first.add(tasks.next());
    }
    ReadPlan readPlan = stagePlan.readPlan().times(stagePlan.groups() / first.size());
    int processors = Math.ceilDiv(Runtime.getRuntime().availableProcessors(), first.size());
    for (Map.Entry<Journal.TaskId, Box> task : first) {
      cascades.add(new Cascade(readPlan, processors, task, this::nextTask, onTaskDone, counters));
    }
  }

  private synchronized Map.@Nullable Entry<Journal.TaskId, Box> nextTask() {
    return tasks.hasNext() ? tasks.next() : null;
  }

  /** Adds a worker to the smallest group. */
  Member join() {
    return new Member(members.getAndIncrement());
  }

  /** Makes {@link Member#take} return null from now on. */
  void stop() {
    for (Cascade cascade : cascades) {
      cascade.stop();
    }
  }

  /** Frees every buffer, so every worker must have ended. */
  @Override
  public void close() {
    for (Cascade cascade : cascades) {
      cascade.close();
    }
  }

  /** Where one worker gets its work. */
  final class Member {
    private final int number;
    private int moves;

    private Member(int number) {
      this.number = number;
    }

    /** Waits for the next piece of work; null when no group will have any. */
    @Nullable Work take() throws InterruptedException {
      for (; moves < cascades.size(); moves++) {
        Work work = cascade().take();
        if (work != null) {
          return work;
        }
      }
      return null;
    }

    /** Reports the work that was taken last. */
    void done(Work work) {
      cascade().done(work);
    }

    private Cascade cascade() {
      return cascades.get((number + moves) % cascades.size());
    }
  }
}
