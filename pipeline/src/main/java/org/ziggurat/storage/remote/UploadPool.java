package org.ziggurat.storage.remote;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that holds bytes from when they are written until a server has them, in pages off the
 * heap. A writer waits for a page only while an upload is under way that will give some back.
 */
public final class UploadPool {
  static final int PAGE_BYTES = 64 << 10;

  /** Bounds the connections, and with them what the SDK holds on the heap. */
  private static final int MOST_UPLOADS = 64;

  @SuppressWarnings("MustBeClosedChecker") // Closed by the last store to leave.
  private final Arena arena = Arena.ofShared();

  private final Deque<MemorySegment> free = new ArrayDeque<>();
  private long unmade;
  private int uploads;
  private int stores;

  public UploadPool(long bytes) {
    unmade = bytes / PAGE_BYTES;
  }

  /** Null if every page is in a part that is still being filled, so that waiting would not end. */
  synchronized @Nullable MemorySegment take() {
    awaitUntil(() -> !free.isEmpty() || unmade > 0 || uploads == 0);
    if (free.isEmpty() && unmade > 0) {
      unmade--;
      return arena.allocate(PAGE_BYTES, 64);
    }
    return free.pollLast();
  }

  synchronized void giveBack(List<MemorySegment> pages) {
    free.addAll(pages);
    notifyAll();
  }

  /** Starts an upload once there is room for it. It must wait for no later one. */
  <T> CompletableFuture<T> upload(Supplier<T> work) {
    synchronized (this) {
      awaitUntil(() -> uploads < MOST_UPLOADS);
      uploads++;
    }
    return Parallel.start(
        () -> {
          try {
            return work.get();
          } finally {
            ended();
          }
        });
  }

  private synchronized void ended() {
    uploads--;
    notifyAll();
  }

  private synchronized void awaitUntil(BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized void enter() {
    stores++;
  }

  /** Frees the memory with the last store, whose uploads have all ended. */
  synchronized void leave() {
    if (--stores == 0) {
      arena.close();
    }
  }
}
