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
 * Follows a round's accumulator. Spark adds in each lot's first success, and nothing else. To that
 * come the running attempts' counts from executors' heartbeats, since a lot can take minutes.
 */
final class SparkProgress extends SparkListener {
  private final CounterAccumulator accumulator;
  private final BitSet finished = new BitSet();
  private final Map<Long, Integer> lotOfAttempt = new HashMap<>();

  /** For each unfinished lot, the counts of the attempt that has got furthest. */
  private final Map<Integer, CounterSnapshot> running = new HashMap<>();

  private long lastSignNanos = System.nanoTime();

  SparkProgress(CounterAccumulator accumulator) {
    this.accumulator = accumulator;
  }

  synchronized void finished(int lot) {
    finished.set(lot);
    running.remove(lot);
    lastSignNanos = System.nanoTime();
  }

  synchronized CounterSnapshot tally() {
    return running.values().stream().reduce(accumulator.value(), CounterSnapshot::plus);
  }

  /** The time since any attempt was last known to be running. */
  synchronized Duration silence() {
    return Duration.ofNanos(System.nanoTime() - lastSignNanos);
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart start) {
    lotOfAttempt.put(start.taskInfo().taskId(), start.taskInfo().partitionId());
    lastSignNanos = System.nanoTime();
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
    running.remove(lotOfAttempt.remove(end.taskInfo().taskId()));
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
    for (var attempt : CollectionConverters.asJava(heartbeat.accumUpdates())) {
      for (AccumulableInfo info : CollectionConverters.asJava(attempt._4())) {
        if (info.id() == accumulator.id() && info.update().isDefined()) {
          heard((long) attempt._1(), (CounterSnapshot) info.update().get());
        }
      }
    }
  }

  private synchronized void heard(long attempt, CounterSnapshot tally) {
    Integer lot = lotOfAttempt.get(attempt);
    if (lot != null && !finished.get(lot)) {
      running.merge(lot, tally, (old, now) -> now.bytesDone() < old.bytesDone() ? old : now);
    }
    lastSignNanos = System.nanoTime();
  }
}
