package org.ziggurat.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ziggurat.progress.JobControl;

@Timeout(60)
class WorkerScalerTest {
  private static final double QUIET = 0.1;

  private long compilingPerLook;
  private final AtomicLong compiled = new AtomicLong();
  private final ThreadScope scope = new ThreadScope(() -> {});
  private final JobControl control = new JobControl();
  private final AtomicInteger started = new AtomicInteger();

  /** Enough to come to a decision. */
  private final CountDownLatch looks = new CountDownLatch(5);

  @Test
  void idleProcessorsStartEveryExtraWorker() throws InterruptedException {
    scaler(() -> 0, QUIET).watch(scope, started::incrementAndGet);
    assertThat(started).hasValue(5);
  }

  @Test
  void busyWorkersStartNoMore() throws InterruptedException {
    AtomicLong used = new AtomicLong();
    assertStartsNone(scaler(() -> used.addAndGet(TimeUnit.HOURS.toNanos(1)), QUIET));
  }

  @Test
  void aMachineThatOthersKeepBusyStartsNoMore() throws InterruptedException {
    assertStartsNone(scaler(() -> 0, 1));
  }

  @Test
  void timeThatTheHostTakesAwayIsMeasuredSinceTheLastLook() {
    CpuStealTime stolen = new CpuStealTime();
    stolen.shareUpTo("cpu  100 0 50 900 0 0 0 10 7 0");
    assertThat(stolen.shareUpTo("cpu  110 0 55 900 0 0 0 25 17 0")).isEqualTo(0.5);
    assertThat(stolen.shareUpTo("cpu  110 0 55 900")).isZero();
  }

  @Test
  void aPauseIsNotTakenForSlowStorage() throws InterruptedException {
    control.setPaused(true);
    assertStartsNone(scaler(() -> 0, QUIET));
  }

  @Test
  void waitingForTheJitIsNotTakenForSlowStorage() throws InterruptedException {
    compilingPerLook = TimeUnit.HOURS.toNanos(1);
    assertStartsNone(scaler(() -> 0, QUIET));
  }

  @Test
  void anUnknownProcessorTimeStartsNoMore() throws InterruptedException {
    assertStartsNone(scaler(() -> -1, QUIET));
  }

  private WorkerScaler scaler(LongSupplier processNanos, double machineLoad) {
    WorkerScaler.Gauges gauges =
        new WorkerScaler.Gauges() {
          @Override
          public long processNanos() {
            looks.countDown();
            return processNanos.getAsLong();
          }

          @Override
          public long compilingNanos() {
            return compiled.addAndGet(compilingPerLook);
          }

          @Override
          public double machineLoad() {
            return machineLoad;
          }
        };
    return new WorkerScaler(2, 5, control, gauges, Duration.ofMillis(1));
  }

  private void assertStartsNone(WorkerScaler scaler) throws InterruptedException {
    Thread scaling = scope.start("watch", () -> scaler.watch(scope, started::incrementAndGet));
    looks.await();
    scaler.stop();
    scope.await(scaling);
    assertThat(started).hasValue(0);
  }
}
