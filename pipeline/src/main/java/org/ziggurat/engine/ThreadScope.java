package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;

/** Threads that fail together: the first failure stops the others, and is the one reported. */
final class ThreadScope {
  /** A thread's work. */
  @FunctionalInterface
  interface Duty {
    void run() throws InterruptedException;
  }

  private final Runnable stopAll;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** {@code stopAll} must make every duty end soon. No thread is ever interrupted. */
  ThreadScope(Runnable stopAll) {
    this.stopAll = stopAll;
  }

  Thread start(String name, Duty duty) {
    return Thread.ofPlatform()
        .name(name)
        .daemon()
        .start(
            () -> {
              try {
                duty.run();
              } catch (InterruptedException _) {
                fail(new CancelledException());
              } catch (RuntimeException | Error e) {
                fail(e);
              }
            });
  }

  /** Has several threads do a duty, and waits for them all. */
  void run(String name, int count, Duty duty) {
    List<Thread> threads = new ArrayList<>();
    try {
      for (int i = 0; i < count; i++) {
        threads.add(start(name + i, duty));
      }
    } catch (OutOfMemoryError noMoreThreads) {
      fail(noMoreThreads);
    }
    threads.forEach(this::await);
  }

  void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
    stopAll.run();
  }

  /** Waits for a thread to end. Interrupting the caller cancels the work. */
  void await(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        interrupted = true;
        fail(new CancelledException());
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  void throwIfFailed() {
    Throwable cause = failure.get();
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
