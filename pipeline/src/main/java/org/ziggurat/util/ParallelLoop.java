package org.ziggurat.util;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;

/** A loop whose steps are taken in rising order by a few threads, of which the caller is one. */
public final class ParallelLoop {
  private final long count;
  private final AtomicLong next = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private long turn;

  private ParallelLoop(long count) {
    this.count = count;
  }

  /**
   * Runs a body on each thread, which takes steps from {@link #next} until there are none. It
   * returns once all have ended, and throws what the first to fail has thrown.
   */
  public static void run(long count, int threads, Consumer<ParallelLoop> body) {
    ParallelLoop loop = new ParallelLoop(count);
    Runnable work =
        () -> {
          try {
            body.accept(loop);
          } catch (RuntimeException | Error e) {
            loop.fail(e);
          }
        };
    List<Thread> others = new ArrayList<>();
    for (int i = 1; i < Math.min(threads, count); i++) {
      others.add(Thread.ofPlatform().daemon().name("ziggurat-loop-" + i).start(work));
    }
    work.run();
    others.forEach(loop::join);
    switch (loop.failure.get()) {
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case null, default -> {}
    }
  }

  /** The next step, or -1 once all are taken or one has failed. */
  public long next() {
    long step = next.getAndIncrement();
    return step < count && failure.get() == null ? step : -1;
  }

  /** Does a step's last part after that of every earlier step. All steps must call it, or none. */
  public synchronized void inTurn(long step, Runnable action) {
    try {
      while (turn != step && failure.get() == null) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      fail(new CancelledException());
    }
    if (failure.get() == null) {
      action.run();
      turn++;
      notifyAll();
    }
  }

  private synchronized void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
    notifyAll();
  }

  private void join(Thread thread) {
    boolean wasInterrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        wasInterrupted = true;
        fail(new CancelledException());
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
