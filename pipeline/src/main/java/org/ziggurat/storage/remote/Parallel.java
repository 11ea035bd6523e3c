package org.ziggurat.storage.remote;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hides the round trips of many small requests behind each other. */
public final class Parallel {
  private static final int AT_ONCE = 32;

  private Parallel() {}

  /** Starts nothing more after a failure, and throws it once all that was started has ended. */
  public static <T> void forEach(Stream<T> items, Consumer<T> action) {
    Semaphore room = new Semaphore(AT_ONCE);
    AtomicReference<@Nullable CompletableFuture<?>> failed = new AtomicReference<>();
    try {
      items
          .takeWhile(_ -> failed.get() == null)
          .forEach(
              item -> {
                room.acquireUninterruptibly();
                Thread.startVirtualThread(
                    () -> {
                      try {
                        action.accept(item);
                      } catch (RuntimeException | Error e) {
                        failed.compareAndSet(null, CompletableFuture.failedFuture(e));
                      } finally {
                        room.release();
                      }
                    });
              });
    } finally {
      room.acquireUninterruptibly(AT_ONCE);
    }
    CompletableFuture<?> failure = failed.get();
    if (failure != null) {
      await(failure);
    }
  }

  /** As {@link #forEach}, for a few steps of which none depends on another. */
  public static void run(Runnable... steps) {
    forEach(Stream.of(steps), Runnable::run);
  }

  /** Starts work on a thread of its own. */
  public static <T> CompletableFuture<T> start(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
  }

  /** The result, or the very exception that the work threw. */
  public static <T> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }
}
