package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.schedule.Schedule;
import org.ziggurat.schedule.Spill;
import org.ziggurat.schedule.Stage;
import org.ziggurat.simd.VectorPayoff;
import org.ziggurat.store.Store;
import org.ziggurat.summary.Summary;

/**
 * The engine's entry point: builds pyramids into a sink.
 *
 * @param scratch holds residues and spills; it must last as long as the journal does
 */
public record Pass(
    Sink sink,
    Store scratch,
    Journal journal,
    Counters counters,
    Control control,
    ChunkListener listener) {

  /**
   * Does every task of one pyramid that the journal lacks.
   *
   * @param index the pyramid's, in the plan
   * @param stages finest first
   */
  public Summary build(int index, Source image, List<Schedule> stages) {
    VectorPayoff.expect(image.info());
    Summary summary = journal.takeSummary(index);
    Residues incoming = null;
    for (Schedule schedule : stages) {
      Stage stage = schedule.stage();
      Residues outgoing = stage.hasResidue() ? new Residues(scratch, index, stage) : null;
      if (schedule.spill().isPresent()) {
        runSpilling(index, schedule, image, outgoing, summary);
      } else {
        PendingTasks tasks = new PendingTasks(index, stage, stage.bounds(), journal, counters);
        run(tasks, schedule, incoming == null ? image : incoming, outgoing, summary);
      }
      if (incoming != null) {
        incoming.delete();
      }
      incoming = outgoing;
    }
    return summary;
  }

  private void runSpilling(
      int index, Schedule schedule, Source image, @Nullable Residues outgoing, Summary summary) {
    Spill spill = schedule.spill().orElseThrow();
    for (Iterator<Box> windows = spill.windows(); windows.hasNext(); ) {
      Box window = windows.next();
      PendingTasks tasks = new PendingTasks(index, schedule.stage(), window, journal, counters);
      try (SpillFile file = new SpillFile(spill, window, scratch)) {
        new Spiller(this, spill, index, window).copy(image, file);
        run(tasks, schedule, file, outgoing, summary);
      }
    }
  }

  private void run(
      PendingTasks tasks,
      Schedule schedule,
      Source source,
      @Nullable Residues outgoing,
      Summary summary) {
    Committer committer = new Committer(this, summary);
    if (!tasks.hasNext()) {
      return;
    }
    try (Cascade cascade = new Cascade(schedule.route(), tasks, committer::add, counters)) {
      Crew crew = new Crew(cascade::stop);
      Thread committing = crew.start("ziggurat-commit", committer::run);
      crew.run(
          "ziggurat-worker-", schedule.threads(), () -> work(cascade, schedule, source, outgoing));
      committer.close();
      crew.await(committing);
      crew.throwIfFailed();
    }
  }

  private void work(Cascade cascade, Schedule schedule, Source source, @Nullable Residues outgoing)
      throws InterruptedException {
    Work work = cascade.take();
    if (work == null) {
      return;
    }
    Stage stage = schedule.stage();
    counters.useMemory(schedule.threadBytes());
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader =
            source.newReader(stage.first() == 0 ? counters.source : new ReadMeter());
        Sink.Writer writer = sink.newWriter(stage.pyramid(), arena)) {
      Worker worker =
          new Worker(
              this,
              stage,
              reader,
              writer,
              outgoing,
              arena.allocate(schedule.route().scratchBytes(), 64));
      for (; work != null; work = cascade.take()) {
        control.checkpoint();
        worker.run(work);
        cascade.done(work);
      }
    } finally {
      counters.useMemory(-schedule.threadBytes());
    }
  }
}
