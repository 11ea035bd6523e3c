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
 * One try at a lot, on an executor. One thread runs it, and any other may watch or cancel it.
 *
 * <p>Attempts at one lot may overlap. Each makes the same voxels, and each file appears whole or
 * not at all, so it does not matter whose comes last.
 */
final class BatchAttempt {
  private final ExecutorJob brief;
  private final TaskBatch lot;
  private final JobControl control = new JobControl();
  private volatile @Nullable Counters counters;

  BatchAttempt(ExecutorJob brief, TaskBatch lot) {
    this.brief = brief;
    this.lot = lot;
  }

  /** Does the lot, makes its files durable, and returns its packed {@link BatchResult}. */
  byte[] run() {
    LotJournal journal = new LotJournal(lot);
    if (brief.verifies()) {
      verify(journal);
    } else {
      write(journal);
    }
    return BatchResult.pack(lot, journal.summaries);
  }

  private void verify(Journal journal) {
    try (OpenVerification open = OpenVerification.borrow(brief)) {
      Verifier verifier = open.verification().verifier(brief.verifier());
      Counters own = verifier.newCounters(control);
      counters = own;
      verifier.run(lot, journal, own, control);
    }
  }

  private void write(Journal journal) {
    try (OpenJob.Loan loan = OpenJob.borrow(brief)) {
      JobRunner runner = new JobRunner(loan.run(), control);
      Output output = runner.output();
      try (Output.Stores stores = output.join(brief.invitation())) {
        counters = runner.counters();
        ExecutionPlan.Part part = loan.run().plan().parts().get(lot.pyramid());
        runner.counters().useMemory(output.bufferBytes());
        runner.newBuilder(stores, journal).run(lot, part.source(), part.stages());
        runner.counters().useMemory(-output.bufferBytes());
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(brief.output(), e);
    }
  }

  CounterSnapshot tally() {
    Counters now = counters;
    return now == null ? CounterSnapshot.ZERO : now.totals();
  }

  void cancel() {
    control.cancel();
  }

  /** Has every task but the lot's as done, and keeps the lot's summaries for the driver. */
  private static final class LotJournal implements Journal {
    private final Set<Long> numbers;
    private final Map<Long, Summary> summaries = new ConcurrentHashMap<>();

    LotJournal(TaskBatch lot) {
      numbers = Set.copyOf(lot.numbers());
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
