package org.ziggurat.cluster;

import java.time.Duration;
import java.util.List;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.ZigguratException;

/** Processes that make a {@link BatchAttempt} at each batch that they are sent. */
interface ExecutorPool {
  /** The cores that each batch has to itself. */
  int coresPerBatch();

  /** Sends out batches, which are attempted in any order, and perhaps more than once. */
  Round start(ExecutorJob job, List<TaskBatch> batches);

  /** Batches that are under way. Closing it stops those that are not done. */
  interface Round extends AutoCloseable {
    /**
     * Waits until the round is over or the time is up, and takes results that have come.
     *
     * @throws ZigguratException if the round has failed, once every result has been taken
     */
    List<BatchResult> await(Duration longest);

    /** The counts of one attempt at each batch that is done or under way. */
    CounterSnapshot counters();

    @Override
    void close();
  }
}
