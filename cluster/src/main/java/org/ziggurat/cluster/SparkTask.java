package org.ziggurat.cluster;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.slf4j.LoggerFactory;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.ZigguratException;
import scala.Function1;
import scala.collection.Iterator;

/**
 * What Spark runs for each batch. Batches and results travel as arrays, which any of Spark's
 * serializers takes.
 *
 * <p>The attempt has a thread of its own, because Spark may interrupt a task's thread, and that
 * would close the files that all of an executor's batches read.
 */
record SparkTask(ExecutorJob job, CounterAccumulator accumulator)
    implements Function1<Iterator<long[]>, byte[]>, Serializable {
  private static final long WATCH_MILLIS = 100;

  static long[] encode(TaskBatch batch) {
    return LongStream.concat(
            LongStream.of(batch.pyramid(), batch.stage()),
            batch.numbers().stream().mapToLong(Long::longValue))
        .toArray();
  }

  private static TaskBatch decode(long[] batch) {
    return new TaskBatch(
        (int) batch[0], (int) batch[1], LongStream.of(batch).skip(2).boxed().toList());
  }

  @Override
  public byte[] apply(Iterator<long[]> partition) {
    BatchAttempt attempt = new BatchAttempt(job, decode(partition.next()));
    FutureTask<byte[]> work = new FutureTask<>(attempt::run);
    Thread.ofPlatform().name("ziggurat-attempt").daemon().start(work);
    while (true) {
      try {
        return work.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException | InterruptedException _) {
        if (TaskContext.get().isInterrupted()) {
          attempt.cancel();
        }
      } catch (ExecutionException e) {
        throw forTheDriver(requireNonNull(e.getCause()));
      } finally {
        accumulator.set(attempt.counters());
      }
    }
  }

  /** Drops the causes of Ziggurat's own errors, since they may not be serialisable. */
  private static RuntimeException forTheDriver(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof ZigguratException && failure.getCause() != null) {
      LoggerFactory.getLogger(SparkTask.class).warn("An attempt failed", failure);
      return new ZigguratException(String.valueOf(failure.getMessage()));
    }
    return failure instanceof RuntimeException own ? own : new IllegalStateException(failure);
  }
}
