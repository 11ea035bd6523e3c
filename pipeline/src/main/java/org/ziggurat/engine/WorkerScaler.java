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
 * Calls in more workers while the processors stand idle, which they do when reads and writes wait
 * for a disk or a share. With more requests under way, those waits overlap the work and each other.
 * They take no memory until they are called in.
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

  private static final double CROWDED_LOAD = 0.85;

  private final int regulars;
  private final int most;
  private final JobControl control;
  private final Gauges gauges;
  private final Duration interval;
  private final CountDownLatch dismissed = new CountDownLatch(1);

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
      // To both gauges, a busy worker whose processor is taken away looks like one that waits.
      return Math.max(0, system().getCpuLoad()) + stolen.share();
    }

    private static OperatingSystemMXBean system() {
      return (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    }
  }

  WorkerScaler(int regulars, int most, JobControl control, Gauges gauges, Duration interval) {
    this.interval = interval;
    this.regulars = regulars;
    this.most = most;
    this.control = control;
    this.gauges = gauges;
  }

  /** Doubles the workers whenever they have waited. Returns once all that it started have ended. */
  void watch(ThreadScope crew, ThreadScope.Duty duty) throws InterruptedException {
    List<Thread> called = new ArrayList<>();
    try {
      while (called.size() < most && awaitIdleness()) {
        for (int more = Math.min(regulars + called.size(), most - called.size());
            more > 0;
            more--) {
          called.add(crew.start("ziggurat-standby-" + called.size(), duty));
        }
      }
    } finally {
      called.forEach(crew::await);
    }
  }

  /** Says that the work has run out. */
  void dismiss() {
    dismissed.countDown();
  }

  /** Returns false if the work ran out first. */
  private boolean awaitIdleness() throws InterruptedException {
    while (dismissed.getCount() > 0) {
      if (workersWait()) {
        // A second look tells a lasting wait from a hiccup, and storage from a crowded machine.
        gauges.machineLoad();
        if (workersWait() && gauges.machineLoad() < CROWDED_LOAD) {
          return true;
        }
      }
    }
    return false;
  }

  /** Watches for a moment. */
  private boolean workersWait() throws InterruptedException {
    long start = System.nanoTime();
    long paused = control.pausedNanos();
    long used = gauges.processNanos();
    long compiled = gauges.compilingNanos();
    if (dismissed.await(interval.toNanos(), TimeUnit.NANOSECONDS)) {
      return false;
    }
    double watched = (double) (System.nanoTime() - start);
    return used >= 0
        && control.pausedNanos() == paused
        && (double) (gauges.compilingNanos() - compiled) < COMPILING_SHARE * watched
        && (double) (gauges.processNanos() - used) < BUSY_SHARE * watched * regulars;
  }
}
