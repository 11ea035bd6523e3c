package org.ziggurat.app.queue;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ziggurat.Job;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;

/**
 * Opens a job's input and output, once, in a way that can be cancelled. Giving up on a server that
 * is down takes minutes, and so may stitching. Opening writes nothing, so cancelling just stops
 * waiting for it.
 */
public final class CancellableOpen<T> {
  private final CompletableFuture<T> opened = new CompletableFuture<>();

  /** {@code close} is called on a result that arrives after {@link #cancel}. */
  public T await(Job job, Supplier<T> open, Consumer<T> close) {
    if (!new Location(job.input()).isUrl()
        && !new Location(job.output()).isUrl()
        && !job.settings().get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH))) {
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
