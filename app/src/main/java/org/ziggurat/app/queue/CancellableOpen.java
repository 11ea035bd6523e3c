package org.ziggurat.app.queue;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ziggurat.Job;
import org.ziggurat.Locations;
import org.ziggurat.error.CancelledException;

/**
 * Opens what a job needs, once. A server that is down takes minutes to give up on, and opening
 * writes nothing, so cancelling leaves it to end by itself.
 */
public final class CancellableOpen<T> {
  private final CompletableFuture<T> opened = new CompletableFuture<>();

  /** {@code close} gets what is opened after all, when nobody waits for it any more. */
  public T await(Job job, Supplier<T> open, Consumer<T> close) {
    if (!Locations.isUrl(job.input()) && !Locations.isUrl(job.output())) {
      return open.get();
    }
    Thread.ofPlatform().name("ziggurat-opening").daemon().start(() -> run(open, close));
    try {
      return opened.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }

  private void run(Supplier<T> open, Consumer<T> close) {
    try {
      T result = open.get();
      if (!opened.complete(result)) {
        close.accept(result);
      }
    } catch (RuntimeException | Error e) {
      opened.completeExceptionally(e);
    }
  }

  public void cancel() {
    opened.completeExceptionally(new CancelledException());
  }
}
