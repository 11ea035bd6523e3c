package org.ziggurat.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Backstage;
import org.ziggurat.Job;
import org.ziggurat.Locations;
import org.ziggurat.convert.Run;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.Lot;
import org.ziggurat.engine.Tally;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.progress.Control;

/**
 * One try at a lot, on an executor. One thread runs it, and any other may watch or cancel it.
 *
 * <p>Attempts at one lot may overlap. Each makes the same voxels, and each file appears whole or
 * not at all, so it does not matter whose comes last.
 */
final class Attempt {
  private final Brief brief;
  private final Lot lot;
  private final Control control = new Control();
  private volatile @Nullable Counters counters;

  Attempt(Brief brief, Lot lot) {
    this.brief = brief;
    this.lot = lot;
  }

  /** Does the lot, makes its files durable, and returns its packed {@link LotResult}. */
  byte[] run() {
    LotJournal journal = new LotJournal(lot);
    if (brief.verifies()) {
      verify(journal);
    } else {
      write(journal);
    }
    return LotResult.pack(lot, journal.summaries);
  }

  private void verify(Journal journal) {
    try (OpenVerification open = OpenVerification.borrow(brief)) {
      Verifier verifier = Backstage.verifierOf(open.verification(), brief.verifier());
      Counters own = verifier.newCounters(control);
      counters = own;
      verifier.run(lot, journal, own, control);
    }
  }

  private void write(Journal journal) {
    Job job = brief.job();
    Path path = Locations.toPath(job.output(), job.settings());
    Output output = Output.at(path, job.settings());
    try (OpenJob.Loan loan = OpenJob.borrow(brief);
        Output.Stores stores = output.join(brief.invitation())) {
      Run run = loan.run().afresh(control);
      counters = run.counters();
      Blueprint.Part part = run.blueprint().parts().get(lot.pyramid());
      run.counters().useMemory(output.bufferBytes());
      run.newPass(stores, journal).run(lot, part.source(), part.stages());
      run.counters().useMemory(-output.bufferBytes());
    } catch (IOException e) {
      throw ZigguratException.unwritable(path, e);
    }
  }

  Tally tally() {
    Counters now = counters;
    return now == null ? Tally.ZERO : now.tally();
  }

  void cancel() {
    control.cancel();
  }

  /** Has every task but the lot's as done, and keeps the lot's summaries for the driver. */
  private static final class LotJournal implements Journal {
    private final Set<Long> numbers;
    private final Map<Long, Summary> summaries = new ConcurrentHashMap<>();

    LotJournal(Lot lot) {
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
