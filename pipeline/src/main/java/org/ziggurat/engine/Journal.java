package org.ziggurat.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.kernel.statistics.Summary;

/** The tasks that are safely done, so that a later run need not do them again. */
public interface Journal {
  /** Remembers nothing. */
  Journal NONE =
      new Journal() {
        @Override
        public boolean isDone(TaskId task) {
          return false;
        }

        @Override
        public Summary takeSummary(int pyramid) {
          return new Summary();
        }

        @Override
        public void record(Map<TaskId, Summary> tasks) {}
      };

  /**
   * Identifies a task.
   *
   * @param pyramid its index in the plan
   * @param level the first level of its stage
   * @param number its place among the stage's tasks
   */
  record TaskId(int pyramid, int level, long number) {
    // Written out because a record's own equals and hashCode take tens of milliseconds to link at
    // start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof TaskId id
          && pyramid == id.pyramid
          && level == id.level
          && number == id.number;
    }

    @Override
    public int hashCode() {
      return (pyramid * 64 + level) * 1_000_003 + Long.hashCode(number);
    }
  }

  /** Whether an earlier run finished the task. */
  boolean isDone(TaskId task);

  /** The combined summary of a pyramid's tasks that earlier runs finished. Call it only once. */
  Summary takeSummary(int pyramid);

  /** Records tasks whose files and residues are durable. */
  void record(Map<TaskId, Summary> tasks);

  /**
   * Whether a record becomes durable only some time after {@link #record} returns. A later run may
   * then do a recorded task again, so the residues that it read must stay.
   */
  default boolean lags() {
    return false;
  }
}
