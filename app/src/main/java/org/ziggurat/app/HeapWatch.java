package org.ziggurat.app;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a command's heap near what is alive in it. The serial collector leaves its old generation
 * alone until that can grow no further, which is at a quarter of the machine's memory. Arrays that
 * outlive the small young generation, such as a chunk's list of objects, would pile up that far.
 */
final class HeapWatch {
  /** Most commands never use this much, and so never pay for a full collection. */
  private static final long LEAST_GROWTH_BYTES = 256L << 20;

  private static final Duration INTERVAL = Duration.ofMillis(100);

  private HeapWatch() {}

  /** Watches until the process ends. */
  static void start() {
    Thread.ofPlatform().name("heap watch").daemon().start(HeapWatch::watch);
  }

  private static void watch() {
    long alive = 0;
    while (true) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      // A collection's cost grows with what is alive, so the room between two does as well.
      if (usedBytes() - alive > Math.max(LEAST_GROWTH_BYTES, alive / 2)) {
        System.gc();
        alive = usedBytes();
      }
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
