package org.ziggurat.cluster;

import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.TaskBatch;

/**
 * A pool in this process, which hands in each batch's result twice.
 *
 * @param executor what is done with a batch; what it throws fails the round
 */
record FakeExecutorPool(BiFunction<ExecutorJob, TaskBatch, Done> executor) implements ExecutorPool {
  record Done(byte[] packed, CounterSnapshot counts) {}

  /** Makes two attempts at each batch, at the same time. */
  static final FakeExecutorPool SPECULATING =
      new FakeExecutorPool(
          (job, batch) -> {
            CompletableFuture<Done> twin =
                CompletableFuture.supplyAsync(
                    () -> attempt(job, batch), Thread.ofPlatform()::start);
            attempt(job, batch);
            return twin.join();
          });

  static final FakeExecutorPool PLAIN = new FakeExecutorPool(FakeExecutorPool::attempt);

  static final FakeExecutorPool UNUSED =
      new FakeExecutorPool(
          (_, _) -> {
            throw new AssertionError("No batch should be sent");
          });

  static Done attempt(ExecutorJob job, TaskBatch batch) {
    BatchAttempt attempt = new BatchAttempt(job, batch);
    return new Done(attempt.run(), attempt.counters());
  }

  @Override
  public int coresPerBatch() {
    return 2;
  }

  /** The last batch goes first, as no single machine would have it. */
  @Override
  public Round start(ExecutorJob job, List<TaskBatch> batches) {
    Iterator<TaskBatch> waiting = batches.reversed().iterator();
    return new Round() {
      private CounterSnapshot counts = CounterSnapshot.ZERO;

      @Override
      public List<BatchResult> await(Duration longest) {
        TaskBatch batch = waiting.next();
        Done done = executor.apply(job, batch);
        counts = counts.plus(done.counts);
        return Collections.nCopies(2, new BatchResult(batch, done.packed));
      }

      @Override
      public CounterSnapshot counters() {
        return counts;
      }

      @Override
      public void close() {}
    };
  }
}
