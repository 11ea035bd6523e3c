package org.ziggurat.engine;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.ziggurat.progress.JobControl;

/**
 * Starts extra workers while the processors are idle, which they are when reads and writes wait for
 * a disk or a share. With more requests under way, those waits overlap the work and each other. An
 * extra worker takes no memory until it starts.
 */
final class WorkerScaler {
  /** How long one measurement of the load takes. */
  static final Duration INTERVAL = Duration.ofMillis(125);

  /** With less than this share of their processors' time, the workers are waiting. */
  private static final double BUSY_SHARE = 0.7;

  /**
   * With the JIT busy for this share of the time, they may be waiting for their kernels instead.
   */
  private static final double COMPILING_SHARE = 0.5;

  /** From this load on, other programs are what the workers wait for. */
  private static final double BUSY_MACHINE_LOAD = 0.85;

  private final int workers;
  private final int most;
  private final JobControl control;
  private final Gauges gauges;
  private final Duration interval;
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** Each figure is negative if it is unknown. */
  interface Gauges {
    /** The processor time that this process has used. */
    long processNanos();

    /** The time that the JIT has taken. */
    long compilingNanos();

    /** The share of the machine's processors that has not been free since the last call. */
    double machineLoad();
  }

  static final class SystemGauges implements Gauges {
    private final CpuStealTime stolen = new CpuStealTime();

    @Override
    public long processNanos() {
      return system().getProcessCpuTime();
    }

    @Override
    public long compilingNanos() {
      CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
      return jit == null || !jit.isCompilationTimeMonitoringSupported()
          ? -1
          : TimeUnit.MILLISECONDS.toNanos(jit.getTotalCompilationTime());
    }

    @Override
    public double machineLoad() {
      // Stolen time is in neither the process's time nor the load, so it would pass for waiting.
      return Math.max(0, system().getCpuLoad()) + stolen.share();
    }

    private static OperatingSystemMXBean system() {
      return (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    }
  }

  WorkerScaler(int workers, int most, JobControl control, Gauges gauges, Duration interval) {
    this.interval = interval;
    this.workers = workers;
    this.most = most;
    this.control = control;
    this.gauges = gauges;
  }

  /**
   * Doubles the workers whenever they are found waiting. Returns once all that it started have
   * ended.
   */
  void watch(ThreadScope scope, ThreadScope.Body body) throws InterruptedException {
    List<Thread> extra = new ArrayList<>();
    try {
      while (extra.size() < most && awaitIdleness()) {
        for (int more = Math.min(workers + extra.size(), most - extra.size()); more > 0; more--) {
          extra.add(scope.start("ziggurat-extra-worker-" + extra.size(), body));
        }
      }
    } finally {
      extra.forEach(scope::await);
    }
  }

  /** Makes {@link #watch} start no more workers. */
  void stop() {
    stopped.countDown();
  }

  /** Returns false if {@link #stop} was called first. */
  private boolean awaitIdleness() throws InterruptedException {
    while (stopped.getCount() > 0) {
      if (workersWait()) {
        // A second measurement rules out a brief stall, and the load rules out a busy machine.
        gauges.machineLoad();
        if (workersWait() && gauges.machineLoad() < BUSY_MACHINE_LOAD) {
          return true;
        }
      }
    }
    return false;
  }

  /** Measures for one interval. */
  private boolean workersWait() throws InterruptedException {
    long start = System.nanoTime();
    long paused = control.pausedNanos();
    long used = gauges.processNanos();
    long compiled = gauges.compilingNanos();
    if (stopped.await(interval.toNanos(), TimeUnit.NANOSECONDS)) {
      return false;
    }
    double watched = (double) (System.nanoTime() - start);
    return used >= 0
        && control.pausedNanos() == paused
        && (double) (gauges.compilingNanos() - compiled) < COMPILING_SHARE * watched
        && (double) (gauges.processNanos() - used) < BUSY_SHARE * watched * workers;
  }
}
