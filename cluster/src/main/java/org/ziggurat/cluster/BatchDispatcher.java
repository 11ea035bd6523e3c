package org.ziggurat.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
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
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;

/**
 * The driver's part in one run: sends out the tasks that the journal lacks, and journals what comes
 * back. Round n has stage n of every pyramid, so that a plate's thousands of small images fill a
 * cluster as one large image does.
 */
final class BatchDispatcher {
  /** Spark's driver keeps a record of each batch, so beyond this many, batches grow instead. */
  static final int USUAL_MOST_BATCHES = 1 << 15;

  private static final long SHORTEST_PAUSE_MILLIS = 100;

  /** Each commit costs a sync or a request, so the pause between them grows to this. */
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private final ExecutorPool pool;
  private final PyramidBuilder builder;
  private final List<ExecutionPlan.Part> parts;
  private final List<Summary> totals;
  private final ExecutorJob sent;
  private CounterSnapshot earlierRounds = CounterSnapshot.ZERO;

  private BatchDispatcher(
      ExecutorPool pool, ExecutorJob sent, List<ExecutionPlan.Part> parts, PyramidBuilder builder) {
    this.pool = pool;
    this.sent = sent;
    this.parts = parts;
    this.builder = builder;
    totals = IntStream.range(0, parts.size()).mapToObj(builder.journal()::takeSummary).toList();
  }

  /** Has executors do the tasks of a job, whose locations must be valid on every machine. */
  static TaskRunner taskRunner(Job job, ExecutorPool pool) {
    return (prepared, builder, claim) -> {
      ExecutorJob sent =
          ExecutorJob.of(job, PlanFingerprint.of(prepared), claim.invite(), ExecutorJob.WRITING);
      return new BatchDispatcher(pool, sent, prepared.plan().parts(), builder)
          .build(prepared.plan().publicPlan().tables());
    };
  }

  /** Has executors verify a job's output. */
  static VerifyTaskRunner verifyTaskRunner(Job job, ExecutorPool pool, PreparedJob prepared) {
    return (verifier, checks, builder) -> {
      // The token is not used to write; a new one stops executors reusing what they opened earlier.
      ExecutorJob sent =
          ExecutorJob.of(job, PlanFingerprint.of(prepared), UUID.randomUUID().toString(), verifier);
      return new BatchDispatcher(pool, sent, checks, builder).build(List.of());
    };
  }

  private List<Summary> build(List<PlannedTable> tables) {
    // An image is measured with what the tasks of its masks have left, so those get a round first.
    Set<Integer> masks = tables.stream().map(PlannedTable::mask).collect(Collectors.toSet());
    run(batches(0, masks::contains));
    int rounds = parts.stream().mapToInt(part -> part.stages().size()).max().orElseThrow();
    for (int stage = 0; stage < rounds; stage++) {
      run(batches(stage, stage == 0 ? pyramid -> !masks.contains(pyramid) : _ -> true));
    }
    return totals;
  }

  private void run(List<TaskBatch> batches) {
    if (!batches.isEmpty()) {
      try (ExecutorPool.Round round = pool.start(sent, batches)) {
        follow(round, new HashSet<>(batches));
        earlierRounds = earlierRounds.plus(round.counters());
      }
      builder.counters().setDoneElsewhere(earlierRounds);
    }
  }

  private List<TaskBatch> batches(int stage, IntPredicate isWanted) {
    int[] pyramids =
        IntStream.range(0, parts.size())
            .filter(i -> isWanted.test(i) && stage < parts.get(i).stages().size())
            .toArray();
    long tasks = IntStream.of(pyramids).mapToLong(i -> stageOf(i, stage).taskCount()).sum();
    int mostTasks = Math.toIntExact(Math.ceilDiv(tasks, USUAL_MOST_BATCHES));
    List<TaskBatch> batches = new ArrayList<>();
    for (int pyramid : pyramids) {
      batches.addAll(builder.batches(pyramid, parts.get(pyramid).stages(), stage, mostTasks));
    }
    return batches;
  }

  private void follow(ExecutorPool.Round round, Set<TaskBatch> awaited) {
    long start = System.nanoTime();
    while (!awaited.isEmpty()) {
      builder.control().checkpoint();
      long hundredth = Duration.ofNanos(System.nanoTime() - start).toMillis() / 100;
      Duration pause =
          Duration.ofMillis(Math.clamp(hundredth, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS));
      Map<Journal.TaskId, Summary> entries = new LinkedHashMap<>();
      for (BatchResult result : await(round, pause)) {
        TaskBatch batch = result.batch();
        if (awaited.remove(batch)) {
          entries.putAll(result.unpack(stageOf(batch.pyramid(), batch.stage()).first()));
        }
      }
      if (!entries.isEmpty()) {
        builder.journal().record(entries);
        entries.forEach((task, summary) -> totals.get(task.pyramid()).addAll(summary));
      }
      builder.counters().setDoneElsewhere(earlierRounds.plus(round.counters()));
    }
  }

  private List<BatchResult> await(ExecutorPool.Round round, Duration pause) {
    try {
      return round.await(pause);
    } catch (ZigguratException failure) {
      builder.control().checkpoint(); // Ctrl-C stops Spark too, which is not a Spark failure.
      throw failure;
    }
  }

  private Stage stageOf(int pyramid, int stage) {
    return parts.get(pyramid).stages().get(stage).stage();
  }
}
