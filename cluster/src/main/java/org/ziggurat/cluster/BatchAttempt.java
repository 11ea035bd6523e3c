package org.ziggurat.cluster;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;

/**
 * One attempt at a batch of tasks, on an executor. One thread runs it, and any other may watch or
 * cancel it.
 *
 * <p>Attempts at one batch may overlap. Each makes the same voxels, and each file appears whole or
 * not at all, so it does not matter which finishes last.
 */
final class BatchAttempt {
  private final ExecutorJob job;
  private final TaskBatch batch;
  private final JobControl control = new JobControl();
  private volatile @Nullable Counters current;

  BatchAttempt(ExecutorJob job, TaskBatch batch) {
    this.job = job;
    this.batch = batch;
  }

  /** Does the batch, makes its files durable, and returns its packed {@link BatchResult}. */
  byte[] run() {
    BatchJournal journal = new BatchJournal(batch);
    if (job.verifies()) {
      verify(journal);
    } else {
      write(journal);
    }
    return BatchResult.pack(batch, journal.summaries);
  }

  private void verify(Journal journal) {
    try (OpenVerification open = OpenVerification.borrow(job)) {
      Verifier verifier = open.verification().verifier(job.verifier());
      Counters own = verifier.newCounters(control);
      current = own;
      verifier.run(batch, journal, own, control);
    }
  }

  private void write(Journal journal) {
    try (OpenJob.Loan loan = OpenJob.borrow(job)) {
      JobRunner runner = new JobRunner(loan.prepared(), control);
      Output output = runner.output();
      try (Output.Stores stores = output.join(job.invitation())) {
        current = runner.counters();
        ExecutionPlan.Part part = loan.prepared().plan().parts().get(batch.pyramid());
        runner.counters().useMemory(output.bufferBytes());
        runner.newBuilder(stores, journal).run(batch, part.source(), part.stages());
        runner.counters().useMemory(-output.bufferBytes());
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(job.output(), e);
    }
  }

  CounterSnapshot counters() {
    Counters now = current;
    return now == null ? CounterSnapshot.ZERO : now.totals();
  }

  void cancel() {
    control.cancel();
  }

  /** Reports every task outside the batch as done, and collects the batch's summaries. */
  private static final class BatchJournal implements Journal {
    private final Set<Long> numbers;
    private final Map<Long, Summary> summaries = new ConcurrentHashMap<>();

    BatchJournal(TaskBatch batch) {
      numbers = Set.copyOf(batch.numbers());
    }

    @Override
    public boolean isDone(TaskId task) {
      return !numbers.contains(task.number());
    }

    @Override
    public Summary takeSummary(int pyramid) {
      return new Summary();
    }

    @Override
    public void record(Map<TaskId, Summary> tasks) {
      tasks.forEach((task, summary) -> summaries.put(task.number(), summary));
    }
  }
}
