package org.ziggurat.cluster;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.FutureConverters;
import scala.runtime.BoxedUnit;

/** One Spark job, with a partition for each lot. Spark reports each partition's success once. */
final class SparkRound implements ExecutorPool.Round {
  /** Results grow as they are unpacked, so a backlog is taken this many at a time. */
  private static final int MOST_RESULTS = 128;

  private final SparkContext context;
  private final Duration patience;
  private final SparkProgress progress;
  private final BlockingQueue<BatchResult> results = new LinkedBlockingQueue<>();
  private final SimpleFutureAction<BoxedUnit> job;
  private final CompletableFuture<BoxedUnit> end;

  private SparkRound(
      JavaSparkContext spark, ExecutorJob brief, List<TaskBatch> lots, Duration patience) {
    this.patience = patience;
    context = spark.sc();
    CounterAccumulator tally = new CounterAccumulator();
    context.register(tally, "Ziggurat's counters");
    progress = new SparkProgress(tally);
    context.addSparkListener(progress);
    context.setJobDescription(
        brief.verifies()
            ? "Verifying"
            : "Stage " + (lots.getFirst().stage() + 1) + " of the pyramid");
    job =
        context.submitJob(
            spark.parallelize(lots.stream().map(SparkTask::encode).toList(), lots.size()).rdd(),
            new SparkTask(brief, tally),
            CollectionConverters.asScala(
                    IntStream.range(0, lots.size()).<Object>mapToObj(i -> i).toList())
                .toList(),
            (partition, packed) -> {
              progress.finished((int) partition);
              results.add(new BatchResult(lots.get((int) partition), packed));
              return BoxedUnit.UNIT;
            },
            () -> BoxedUnit.UNIT);
    end = FutureConverters.asJava(job).toCompletableFuture();
  }

  /** The round fails if it ever goes for as long as {@code patience} with no lot running. */
  static SparkRound start(
      JavaSparkContext spark, ExecutorJob brief, List<TaskBatch> lots, Duration patience) {
    return new SparkRound(spark, brief, lots, patience);
  }

  @Override
  public List<BatchResult> await(Duration longest) {
    ZigguratException failure = null;
    try {
      end.get(results.size() < MOST_RESULTS ? longest.toMillis() : 0, TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      failure = progress.silence().compareTo(patience) > 0 ? deserted() : null;
    } catch (ExecutionException e) {
      failure = explain(requireNonNull(e.getCause()));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      failure = new CancelledException();
    }
    List<BatchResult> taken = new ArrayList<>();
    results.drainTo(taken, MOST_RESULTS);
    if (failure != null && taken.isEmpty()) {
      throw failure;
    }
    return taken;
  }

  private ZigguratException deserted() {
    return new ZigguratException(
        "No executor has run a task for "
            + patience.toSeconds()
            + " s; check that the cluster has workers with the cores and memory asked for, or raise"
            + " "
            + SparkExecutorPool.IDLE_TIMEOUT
            + ", and run again with --resume.");
  }

  /** An executor's own sentence, if the last attempt left one. */
  static ZigguratException explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ZigguratException own) {
        return new ZigguratException(String.valueOf(own.getMessage()), failure);
      }
      if (cause instanceof UnsupportedClassVersionError) {
        return new ZigguratException(
            "An executor runs on too old a Java; start Spark's workers with JAVA_HOME set to Java"
                + " 25.",
            failure);
      }
    }
    return new ZigguratException(
        "Spark gave up on the job ("
            + firstLine(failure)
            + "); see the executors' logs for why, and run again with --resume.",
        failure);
  }

  static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  @Override
  public CounterSnapshot tally() {
    return progress.tally();
  }

  @Override
  public void close() {
    context.removeSparkListener(progress);
    if (!job.isCompleted() && !context.isStopped()) {
      job.cancel();
    }
  }
}
