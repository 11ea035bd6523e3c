package org.ziggurat.app.data;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A thread that does one task after another, so that its caller never waits for a disk. */
public final class Background {
  private final ExecutorService thread;
  private final Executor callbacks;

  /**
   * The thread lives only while there is work.
   *
   * @param callbacks runs the callbacks of {@link #call}; for the window, {@code
   *     Platform::runLater}
   */
  public Background(String name, Executor callbacks) {
    this.callbacks = callbacks;
    thread =
        new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name(name).daemon().factory());
  }

  public void run(Runnable work) {
    thread.execute(work);
  }

  /** Does the work, then passes its result or its failure to a callback. */
  public <T> void call(Supplier<T> work, Consumer<T> onResult, Consumer<Throwable> onFailure) {
    run(
        () -> {
          try {
            T result = work.get();
            callbacks.execute(() -> onResult.accept(result));
          } catch (RuntimeException | Error e) {
            callbacks.execute(() -> onFailure.accept(e));
          }
        });
  }

  /** For work that is not expected to fail: a failure goes to the thread's handler. */
  public <T> void call(Supplier<T> work, Consumer<T> onResult) {
    call(
        work,
        onResult,
        failure ->
            Thread.currentThread()
                .getUncaughtExceptionHandler()
                .uncaughtException(Thread.currentThread(), failure));
  }

  /** Completes once all the work given so far is done. */
  public CompletableFuture<Void> drained() {
    return CompletableFuture.runAsync(() -> {}, thread);
  }
}
