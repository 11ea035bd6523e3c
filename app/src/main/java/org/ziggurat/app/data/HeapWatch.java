package org.ziggurat.app.data;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * While it is open, keeps the heap near what is alive in it. The serial collector leaves its old
 * generation alone until that can grow no further, which is at a quarter of the machine's memory,
 * and has no option against it. Arrays that outlive the small young generation, such as a chunk's
 * list of objects, would pile up that far.
 */
public final class HeapWatch implements AutoCloseable {
  /** Most work never uses this much, and so never pays for a full collection. */
  private static final long LEAST_GROWTH_BYTES = 256L << 20;

  private static final Duration INTERVAL = Duration.ofMillis(100);

  private volatile boolean isClosed;

  public HeapWatch() {
    long before = usedBytes();
    Thread.ofPlatform().name("ziggurat-heap-watch").daemon().start(() -> watch(before));
  }

  private void watch(long before) {
    for (long alive = before; !isClosed; LockSupport.parkNanos(INTERVAL.toNanos())) {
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

  @Override
  public void close() {
    isClosed = true;
  }
}
