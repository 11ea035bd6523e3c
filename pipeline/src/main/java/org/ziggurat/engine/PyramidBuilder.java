package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.Spill;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.Store;

/**
 * The engine's entry point: builds pyramids into a sink.
 *
 * @param scratch holds residues and spills; it must last as long as the journal does
 */
public record PyramidBuilder(
    Sink sink,
    Store scratch,
    Journal journal,
    Counters counters,
    JobControl control,
    ChunkListener listener) {
  /**
   * Does every task of one pyramid that the journal lacks.
   *
   * @param index the pyramid's, in the plan
   * @param stages finest first
   */
  public Summary build(int index, Source image, List<StagePlan> stages) {
    Summary summary = journal.takeSummary(index);
    for (int stage = 0; stage < stages.size(); stage++) {
      StagePlan schedule = stages.get(stage);
      Source source = sourceOf(index, image, stages, stage);
      for (Iterator<Box> windows = schedule.windows(); windows.hasNext(); ) {
        Box window = windows.next();
        PendingTasks tasks = new PendingTasks(this, index, schedule.stage(), window);
        runWindow(index, schedule, window, tasks, source, summary);
      }
      if (source instanceof IntermediateLevel spent && !journal.lags()) {
        spent.delete();
      }
    }
    return summary;
  }

  /**
   * Cuts the tasks of a stage that the journal lacks into lots, for other processes to {@link #run}
   * in any order. Tasks that share a spill stay together, however many they are.
   */
  public List<TaskBatch> lots(int index, List<StagePlan> stages, int stage, int mostTasks) {
    StagePlan schedule = stages.get(stage);
    List<TaskBatch> lots = new ArrayList<>();
    for (Iterator<Box> windows = schedule.windows(); windows.hasNext(); ) {
      PendingTasks tasks = new PendingTasks(this, index, schedule.stage(), windows.next());
      while (tasks.hasNext()) {
        List<Long> numbers = new ArrayList<>();
        while (tasks.hasNext() && (numbers.size() < mostTasks || schedule.spill().isPresent())) {
          numbers.add(tasks.next().getKey().number());
        }
        lots.add(new TaskBatch(index, stage, numbers));
      }
    }
    return lots;
  }

  /** Does a lot's tasks, and journals them. Every task of the stage before must be done. */
  public void run(TaskBatch lot, Source image, List<StagePlan> stages) {
    StagePlan schedule = stages.get(lot.stage());
    Stage stage = schedule.stage();
    Coords corner = PendingTasks.index(stage, lot.numbers().getFirst()).times(stage.task());
    runWindow(
        lot.pyramid(),
        schedule,
        schedule.windowAt(corner),
        new PendingTasks(this, lot, stage),
        sourceOf(lot.pyramid(), image, stages, lot.stage()),
        new Summary());
  }

  private Source sourceOf(int index, Source image, List<StagePlan> stages, int stage) {
    return stage == 0
        ? image
        : new IntermediateLevel(scratch, index, stages.get(stage - 1).stage());
  }

  private void runWindow(
      int index,
      StagePlan schedule,
      Box window,
      PendingTasks tasks,
      Source source,
      Summary summary) {
    Stage stage = schedule.stage();
    IntermediateLevel outgoing =
        stage.hasResidue() ? new IntermediateLevel(scratch, index, stage) : null;
    if (schedule.spill().isEmpty()) {
      runTasks(tasks, schedule, source, outgoing, summary);
      return;
    }
    Spill spill = schedule.spill().get();
    try (SpillFile file = new SpillFile(spill, window, scratch)) {
      new Spiller(this, spill, index, window).copy(source, file);
      runTasks(tasks, schedule, file, outgoing, summary);
    }
  }

  private void runTasks(
      PendingTasks tasks,
      StagePlan schedule,
      Source source,
      @Nullable IntermediateLevel outgoing,
      Summary summary) {
    JournalWriter committer = new JournalWriter(this, summary);
    if (!tasks.hasNext()) {
      return;
    }
    try (Cascade cascade = new Cascade(schedule.route(), tasks, committer::add, counters)) {
      ThreadScope crew = new ThreadScope(cascade::stop);
      Thread committing = crew.start("ziggurat-commit", committer::run);
      ThreadScope.Duty duty = () -> work(cascade, schedule, source, outgoing);
      WorkerScaler standby =
          new WorkerScaler(
              schedule.threads(),
              schedule.standby(),
              control,
              new WorkerScaler.SystemGauges(),
              WorkerScaler.INTERVAL);
      Thread watching = crew.start("ziggurat-watch", () -> standby.watch(crew, duty));
      crew.run("ziggurat-worker-", schedule.threads(), duty);
      standby.dismiss();
      crew.await(watching);
      committer.close();
      crew.await(committing);
      crew.throwIfFailed();
    }
  }

  private void work(
      Cascade cascade, StagePlan schedule, Source source, @Nullable IntermediateLevel outgoing)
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
