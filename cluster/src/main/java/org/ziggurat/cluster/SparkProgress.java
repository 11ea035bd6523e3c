package org.ziggurat.cluster;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.ziggurat.engine.CounterSnapshot;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Follows a round's accumulator. Spark adds in each batch's first success, and nothing else. Since
 * a batch can take minutes, this adds the running attempts' counts from executors' heartbeats.
 */
final class SparkProgress extends SparkListener {
  private final CounterAccumulator accumulator;
  private final BitSet finished = new BitSet();
  private final Map<Long, Integer> batchOfAttempt = new HashMap<>();

  /** For each unfinished batch, the counts of the attempt that has got furthest. */
  private final Map<Integer, CounterSnapshot> running = new HashMap<>();

  private long lastActiveNanos = System.nanoTime();

  SparkProgress(CounterAccumulator accumulator) {
    this.accumulator = accumulator;
  }

  synchronized void finished(int batch) {
    finished.set(batch);
    running.remove(batch);
    lastActiveNanos = System.nanoTime();
  }

  synchronized CounterSnapshot counters() {
    return running.values().stream().reduce(accumulator.value(), CounterSnapshot::plus);
  }

  /** The time since any attempt was last known to be running. */
  synchronized Duration idleTime() {
    return Duration.ofNanos(System.nanoTime() - lastActiveNanos);
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart start) {
    batchOfAttempt.put(start.taskInfo().taskId(), start.taskInfo().partitionId());
    lastActiveNanos = System.nanoTime();
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
    running.remove(batchOfAttempt.remove(end.taskInfo().taskId()));
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
    for (var attempt : CollectionConverters.asJava(heartbeat.accumUpdates())) {
      for (AccumulableInfo info : CollectionConverters.asJava(attempt._4())) {
        if (info.id() == accumulator.id() && info.update().isDefined()) {
          update((long) attempt._1(), (CounterSnapshot) info.update().get());
        }
      }
    }
  }

  private synchronized void update(long attempt, CounterSnapshot counts) {
    Integer batch = batchOfAttempt.get(attempt);
    if (batch != null && !finished.get(batch)) {
      running.merge(batch, counts, (old, now) -> now.bytesDone() < old.bytesDone() ? old : now);
    }
    lastActiveNanos = System.nanoTime();
  }
}
