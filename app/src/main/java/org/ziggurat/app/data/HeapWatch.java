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
  /** So much is collected at once, whatever that costs. */
  private static final long URGENT_GROWTH_BYTES = 256L << 20;

  /**
   * So much, which is more than the young generation holds, is collected when there is time. Each
   * young collection promotes a little garbage, so memory would else grow with a job's length.
   */
  private static final long SLOW_GROWTH_BYTES = 24L << 20;

  /** Short jobs never pay for such a collection, and long ones 2% of their time at most. */
  private static final Duration LEAST_REST = Duration.ofSeconds(3);

  private static final int REST_PER_COLLECTION = 50;

  private static final Duration INTERVAL = Duration.ofMillis(100);

  private volatile boolean isClosed;

  public HeapWatch() {
    long before = usedBytes();
    Thread.ofPlatform().name("ziggurat-heap-watch").daemon().start(() -> watch(before));
  }

  private void watch(long before) {
    long alive = before;
    long restEnds = System.nanoTime() + LEAST_REST.toNanos();
    while (!isClosed) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      long start = System.nanoTime();
      long room = start - restEnds < 0 ? URGENT_GROWTH_BYTES : SLOW_GROWTH_BYTES;
      // A collection's cost grows with what is alive, so the room between two does as well.
      if (usedBytes() - alive > Math.max(room, alive / 2)) {
        System.gc();
        alive = usedBytes();
        long end = System.nanoTime();
        restEnds = end + Math.max(LEAST_REST.toNanos(), REST_PER_COLLECTION * (end - start));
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
