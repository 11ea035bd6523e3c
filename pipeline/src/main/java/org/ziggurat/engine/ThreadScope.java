package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;

/** A group of threads. The first failure stops the others, and is the one reported. */
final class ThreadScope {
  /** What a thread runs. */
  @FunctionalInterface
  interface Body {
    void run() throws InterruptedException;
  }

  private final Runnable stopAll;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** {@code stopAll} must make every thread end soon. No thread is ever interrupted. */
  ThreadScope(Runnable stopAll) {
    this.stopAll = stopAll;
  }

  Thread start(String name, Body body) {
    return Thread.ofPlatform()
        .name(name)
        .daemon()
        .start(
            () -> {
              try {
                body.run();
              } catch (InterruptedException _) {
                fail(new CancelledException());
              } catch (RuntimeException | Error e) {
                fail(e);
              }
            });
  }

  /** Runs the same body on several threads, and waits for them all. */
  void run(String name, int count, Body body) {
    List<Thread> threads = new ArrayList<>();
    try {
      for (int i = 0; i < count; i++) {
        threads.add(start(name + i, body));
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
