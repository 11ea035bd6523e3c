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
 * A fleet in this process, which hands in each lot's result twice.
 *
 * @param executor what is done with a lot; what it throws fails the round
 */
record FakeExecutorPool(BiFunction<ExecutorJob, TaskBatch, Done> executor) implements ExecutorPool {
  record Done(byte[] packed, CounterSnapshot tally) {}

  /** Makes two attempts at each lot, at the same time. */
  static final FakeExecutorPool SPECULATING =
      new FakeExecutorPool(
          (brief, lot) -> {
            CompletableFuture<Done> twin =
                CompletableFuture.supplyAsync(
                    () -> attempt(brief, lot), Thread.ofPlatform()::start);
            attempt(brief, lot);
            return twin.join();
          });

  static final FakeExecutorPool PLAIN = new FakeExecutorPool(FakeExecutorPool::attempt);

  static final FakeExecutorPool UNUSED =
      new FakeExecutorPool(
          (_, _) -> {
            throw new AssertionError("No lot should be sent");
          });

  static Done attempt(ExecutorJob brief, TaskBatch lot) {
    BatchAttempt attempt = new BatchAttempt(brief, lot);
    return new Done(attempt.run(), attempt.tally());
  }

  @Override
  public int coresPerLot() {
    return 2;
  }

  /** The last lot goes first, as no single machine would have it. */
  @Override
  public Round start(ExecutorJob brief, List<TaskBatch> lots) {
    Iterator<TaskBatch> waiting = lots.reversed().iterator();
    return new Round() {
      private CounterSnapshot tally = CounterSnapshot.ZERO;

      @Override
      public List<BatchResult> await(Duration longest) {
        TaskBatch lot = waiting.next();
        Done done = executor.apply(brief, lot);
        tally = tally.plus(done.tally);
        return Collections.nCopies(2, new BatchResult(lot, done.packed));
      }

      @Override
      public CounterSnapshot tally() {
        return tally;
      }

      @Override
      public void close() {}
    };
  }
}
