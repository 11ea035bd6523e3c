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
      StagePlan stagePlan = stages.get(stage);
      Source source = sourceOf(index, image, stages, stage);
      for (Iterator<Box> windows = stagePlan.windows(); windows.hasNext(); ) {
        Box window = windows.next();
        PendingTasks tasks = new PendingTasks(this, index, stagePlan.stage(), window);
        runWindow(index, stagePlan, window, tasks, source, summary);
      }
      if (source instanceof IntermediateLevel spent && !journal.lags()) {
        spent.delete();
      }
    }
    return summary;
  }

  /**
   * Groups the tasks of a stage that the journal lacks into batches, for other processes to {@link
   * #run} in any order. Tasks that share a spill stay in one batch, however many they are.
   */
  public List<TaskBatch> batches(int index, List<StagePlan> stages, int stage, int mostTasks) {
    StagePlan stagePlan = stages.get(stage);
    List<TaskBatch> batches = new ArrayList<>();
    for (Iterator<Box> windows = stagePlan.windows(); windows.hasNext(); ) {
      PendingTasks tasks = new PendingTasks(this, index, stagePlan.stage(), windows.next());
      while (tasks.hasNext()) {
        List<Long> numbers = new ArrayList<>();
        while (tasks.hasNext() && (numbers.size() < mostTasks || stagePlan.spill().isPresent())) {
          numbers.add(tasks.next().getKey().number());
        }
        batches.add(new TaskBatch(index, stage, numbers));
      }
    }
    return batches;
  }

  /** Does a batch's tasks, and journals them. Every task of the stage before must be done. */
  public void run(TaskBatch batch, Source image, List<StagePlan> stages) {
    StagePlan stagePlan = stages.get(batch.stage());
    Stage stage = stagePlan.stage();
    Coords corner = PendingTasks.index(stage, batch.numbers().getFirst()).times(stage.task());
    runWindow(
        batch.pyramid(),
        stagePlan,
        stagePlan.windowAt(corner),
        new PendingTasks(this, batch, stage),
        sourceOf(batch.pyramid(), image, stages, batch.stage()),
        new Summary());
  }

  private Source sourceOf(int index, Source image, List<StagePlan> stages, int stage) {
    return stage == 0
        ? image
        : new IntermediateLevel(scratch, index, stages.get(stage - 1).stage());
  }

  private void runWindow(
      int index,
      StagePlan stagePlan,
      Box window,
      PendingTasks tasks,
      Source source,
      Summary summary) {
    Stage stage = stagePlan.stage();
    IntermediateLevel outgoing =
        stage.hasResidue() ? new IntermediateLevel(scratch, index, stage) : null;
    if (stagePlan.spill().isEmpty()) {
      runTasks(tasks, stagePlan, source, outgoing, summary);
      return;
    }
    Spill spill = stagePlan.spill().get();
    try (SpillFile file = new SpillFile(spill, window, scratch)) {
      new Spiller(this, spill, index, window).copy(source, file);
      runTasks(tasks, stagePlan, file, outgoing, summary);
    }
  }

  private void runTasks(
      PendingTasks tasks,
      StagePlan stagePlan,
      Source source,
      @Nullable IntermediateLevel outgoing,
      Summary summary) {
    JournalWriter journalWriter = new JournalWriter(this, summary);
    if (!tasks.hasNext()) {
      return;
    }
    try (WorkerGroups groups = new WorkerGroups(stagePlan, tasks, journalWriter::add, counters)) {
      ThreadScope scope = new ThreadScope(groups::stop);
      Thread journalling = scope.start("ziggurat-journal", journalWriter::run);
      ThreadScope.Body body = () -> work(groups.join(), stagePlan, source, outgoing);
      WorkerScaler scaler =
          new WorkerScaler(
              stagePlan.threads(),
              stagePlan.extraThreads(),
              control,
              new WorkerScaler.SystemGauges(),
              WorkerScaler.INTERVAL);
      Thread scaling = scope.start("ziggurat-scaler", () -> scaler.watch(scope, body));
      scope.run("ziggurat-worker-", stagePlan.threads(), body);
      scaler.stop();
      scope.await(scaling);
      journalWriter.close();
      scope.await(journalling);
      scope.throwIfFailed();
    }
  }

  private void work(
      WorkerGroups.Member member,
      StagePlan stagePlan,
      Source source,
      @Nullable IntermediateLevel outgoing)
      throws InterruptedException {
    Work work = member.take();
    if (work == null) {
      return;
    }
    Stage stage = stagePlan.stage();
    counters.useMemory(stagePlan.threadBytes());
    try (Arena arena = SpareBuffers.confinedArena(stage.pyramid());
        Source.Reader reader =
            stage.first() == 0
                ? sink.newReader(stage.pyramid(), source, counters.source)
                : source.newReader(new ReadMeter());
        Sink.Writer writer = sink.newWriter(stage.pyramid(), arena)) {
      Worker worker =
          new Worker(
              this,
              stage,
              reader,
              writer,
              outgoing,
              arena.allocate(stagePlan.readPlan().scratchBytes(), 64));
      for (; work != null; work = member.take()) {
        control.checkpoint();
        worker.run(work);
        member.done(work);
      }
    } finally {
      counters.useMemory(-stagePlan.threadBytes());
    }
  }
}
