package org.ziggurat.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.ziggurat.Job;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.convert.PreparedJob;
import org.ziggurat.convert.TaskRunner;
import org.ziggurat.convert.verify.VerifyTaskRunner;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;

/**
 * The driver's part in one run: sends out the tasks that the journal lacks, and journals what comes
 * back. Round n has stage n of every pyramid, so that a plate's thousands of small images fill a
 * cluster as one large image does.
 */
final class BatchDispatcher {
  /** Spark's driver keeps a record of each lot, so beyond this many, lots grow instead. */
  static final int USUAL_MOST_LOTS = 1 << 15;

  private static final long SHORTEST_PAUSE_MILLIS = 100;

  /** Each commit costs a sync or a request, so they thin out to this as a round goes on. */
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private final ExecutorPool fleet;
  private final PyramidBuilder pass;
  private final List<ExecutionPlan.Part> parts;
  private final List<Summary> totals;
  private final ExecutorJob brief;
  private CounterSnapshot earlierRounds = CounterSnapshot.ZERO;

  private BatchDispatcher(
      ExecutorPool fleet, ExecutorJob brief, List<ExecutionPlan.Part> parts, PyramidBuilder pass) {
    this.fleet = fleet;
    this.brief = brief;
    this.parts = parts;
    this.pass = pass;
    totals = IntStream.range(0, parts.size()).mapToObj(pass.journal()::takeSummary).toList();
  }

  /** Has a fleet do the tasks of a job, whose locations must be good on every machine. */
  static TaskRunner of(Job job, ExecutorPool fleet) {
    return (run, pass, claim) -> {
      ExecutorJob brief =
          ExecutorJob.of(job, PlanFingerprint.of(run), claim.invite(), ExecutorJob.WRITING);
      return new BatchDispatcher(fleet, brief, run.plan().parts(), pass).build();
    };
  }

  /** Has a fleet verify the job of a run. */
  static VerifyTaskRunner inspectors(Job job, ExecutorPool fleet, PreparedJob run) {
    return (verifier, checks, pass) -> {
      // Nothing is joined, but what an executor opened for an earlier run must not serve this one.
      ExecutorJob brief =
          ExecutorJob.of(job, PlanFingerprint.of(run), UUID.randomUUID().toString(), verifier);
      return new BatchDispatcher(fleet, brief, checks, pass).build();
    };
  }

  private List<Summary> build() {
    int rounds = parts.stream().mapToInt(part -> part.stages().size()).max().orElseThrow();
    for (int stage = 0; stage < rounds; stage++) {
      List<TaskBatch> lots = lots(stage);
      if (!lots.isEmpty()) {
        try (ExecutorPool.Round round = fleet.start(brief, lots)) {
          follow(round, new HashSet<>(lots));
          earlierRounds = earlierRounds.plus(round.tally());
        }
        pass.counters().setDoneElsewhere(earlierRounds);
      }
    }
    return totals;
  }

  private List<TaskBatch> lots(int stage) {
    int[] pyramids =
        IntStream.range(0, parts.size())
            .filter(i -> stage < parts.get(i).stages().size())
            .toArray();
    long tasks = IntStream.of(pyramids).mapToLong(i -> stageOf(i, stage).taskCount()).sum();
    int mostTasks = Math.toIntExact(Math.ceilDiv(tasks, USUAL_MOST_LOTS));
    List<TaskBatch> lots = new ArrayList<>();
    for (int pyramid : pyramids) {
      lots.addAll(pass.lots(pyramid, parts.get(pyramid).stages(), stage, mostTasks));
    }
    return lots;
  }

  private void follow(ExecutorPool.Round round, Set<TaskBatch> awaited) {
    long start = System.nanoTime();
    while (!awaited.isEmpty()) {
      pass.control().checkpoint();
      long hundredth = Duration.ofNanos(System.nanoTime() - start).toMillis() / 100;
      Duration pause =
          Duration.ofMillis(Math.clamp(hundredth, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS));
      Map<Journal.TaskId, Summary> entries = new LinkedHashMap<>();
      for (BatchResult result : await(round, pause)) {
        TaskBatch lot = result.lot();
        if (awaited.remove(lot)) {
          entries.putAll(result.unpack(stageOf(lot.pyramid(), lot.stage()).first()));
        }
      }
      if (!entries.isEmpty()) {
        pass.journal().record(entries);
        entries.forEach((task, summary) -> totals.get(task.pyramid()).addAll(summary));
      }
      pass.counters().setDoneElsewhere(earlierRounds.plus(round.tally()));
    }
  }

  private List<BatchResult> await(ExecutorPool.Round round, Duration pause) {
    try {
      return round.await(pause);
    } catch (ZigguratException failure) {
      pass.control().checkpoint(); // Ctrl-C stops Spark too, which is then no fault of Spark's.
      throw failure;
    }
  }

  private Stage stageOf(int pyramid, int stage) {
    return parts.get(pyramid).stages().get(stage).stage();
  }
}
