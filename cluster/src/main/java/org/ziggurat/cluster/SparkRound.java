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

/** One Spark job, with a partition for each batch. Spark reports each partition's success once. */
final class SparkRound implements ExecutorPool.Round {
  /** Results grow as they are unpacked, so a backlog is taken this many at a time. */
  private static final int MOST_RESULTS = 128;

  private final SparkContext context;
  private final Duration timeout;
  private final SparkProgress progress;
  private final BlockingQueue<BatchResult> results = new LinkedBlockingQueue<>();
  private final SimpleFutureAction<BoxedUnit> sparkJob;
  private final CompletableFuture<BoxedUnit> end;

  /** The round fails if no batch is running for as long as {@code timeout}. */
  SparkRound(JavaSparkContext spark, ExecutorJob job, List<TaskBatch> batches, Duration timeout) {
    this.timeout = timeout;
    context = spark.sc();
    CounterAccumulator accumulator = new CounterAccumulator();
    context.register(accumulator, "Ziggurat's counters");
    progress = new SparkProgress(accumulator);
    context.addSparkListener(progress);
    context.setJobDescription(
        job.verifies()
            ? "Verifying"
            : "Stage " + (batches.getFirst().stage() + 1) + " of the pyramid");
    sparkJob =
        context.submitJob(
            spark
                .parallelize(batches.stream().map(SparkTask::encode).toList(), batches.size())
                .rdd(),
            new SparkTask(job, accumulator),
            CollectionConverters.asScala(
                    IntStream.range(0, batches.size()).<Object>mapToObj(i -> i).toList())
                .toList(),
            (partition, packed) -> {
              progress.finished((int) partition);
              results.add(new BatchResult(batches.get((int) partition), packed));
              return BoxedUnit.UNIT;
            },
            () -> BoxedUnit.UNIT);
    end = FutureConverters.asJava(sparkJob).toCompletableFuture();
  }

  @Override
  public List<BatchResult> await(Duration longest) {
    ZigguratException failure = null;
    try {
      end.get(results.size() < MOST_RESULTS ? longest.toMillis() : 0, TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      failure = progress.idleTime().compareTo(timeout) > 0 ? idleFailure() : null;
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

  private ZigguratException idleFailure() {
    return new ZigguratException(
        "No executor has run a task for "
            + timeout.toSeconds()
            + " s; check that the cluster has workers with the cores and memory asked for, or raise"
            + " "
            + SparkExecutorPool.IDLE_TIMEOUT
            + ", and run again with --resume.");
  }

  /** Uses the executor's own error message, if the last attempt sent one. */
  private static ZigguratException explain(Throwable failure) {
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
  public CounterSnapshot counters() {
    return progress.counters();
  }

  @Override
  public void close() {
    context.removeSparkListener(progress);
    if (!sparkJob.isCompleted() && !context.isStopped()) {
      sparkJob.cancel();
    }
  }
}
