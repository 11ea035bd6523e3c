package org.ziggurat.storage.remote;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.storage.Timeout;

/**
 * Cuts the waits for one server short once the work is cancelled. A server that answers is still
 * used, to tidy up. A request that is silent or failing for two seconds is given up, and if a later
 * one is too, so are all the rest.
 *
 * <p>Only a virtual thread can be woken from a socket, so whatever may block runs on one.
 */
final class CancelTimeout {
  static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private @Nullable Long begunAt;
  private @Nullable Long firstGivenUpAt;
  private boolean isServerGone;
  private boolean isSuspended;

  synchronized void begin() {
    if (begunAt == null) {
      begunAt = System.nanoTime();
    }
  }

  synchronized void setSuspended(boolean suspended) {
    isSuspended = suspended;
  }

  synchronized boolean hasBegun() {
    return begunAt != null && !isSuspended;
  }

  synchronized boolean hasGivenUp() {
    return firstGivenUpAt != null;
  }

  /**
   * Throws if the work is cancelled, and a request has made no progress for too long since this
   * time.
   */
  synchronized void check(long since) {
    long now = System.nanoTime();
    if (begunAt != null
        && !isSuspended
        && (isServerGone || Math.min(now - begunAt, now - since) > GRACE_NANOS)) {
      if (firstGivenUpAt == null) {
        firstGivenUpAt = now;
      }
      isServerGone |= since - firstGivenUpAt > 0;
      throw new CancelledException();
    }
  }

  /** Runs a step whose socket has a timeout of its own. */
  <T> T watch(Retries.Attempt<T> step) throws IOException {
    long start = System.nanoTime();
    FutureTask<T> task = new FutureTask<>(step::run);
    Thread.startVirtualThread(task);
    return await(task, () -> start, Long.MAX_VALUE);
  }

  /** Runs an upload, and times it out, which a socket does not. It has ended when this does. */
  <T> T watchUpload(Retries.Attempt<T> step, LongSupplier lastMoved) throws IOException {
    FutureTask<T> task = new FutureTask<>(step::run);
    CompletableFuture<Void> sender = CompletableFuture.runAsync(task, Thread::startVirtualThread);
    try {
      // Twice the timeout: once for the last bytes to leave, and once for the answer.
      return await(task, lastMoved, 2 * Timeout.nanos());
    } finally {
      sender.join(); // It reads pages of the pool, which must not be given back before it ends.
    }
  }

  /** The same bytes, with every wait for them watched. */
  InputStream watch(InputStream body) {
    return new FilterInputStream(body) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || body.available() > 0) {
          return body.read(into, offset, length);
        }
        int count = watch(() -> body.readNBytes(into, offset, length));
        return count == 0 ? -1 : count;
      }
    };
  }

  private <T> T await(FutureTask<T> task, LongSupplier lastMoved, long longestSilence)
      throws IOException {
    boolean interrupted = false;
    try {
      while (System.nanoTime() - lastMoved.getAsLong() <= longestSilence) {
        try {
          return task.get(WATCH_NANOS, TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
          check(lastMoved.getAsLong());
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
      throw new SocketTimeoutException();
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException broken -> throw broken;
        case RuntimeException thrown -> throw thrown;
        case Error error -> throw error;
        case null, default -> throw new IllegalStateException(e);
      }
    } finally {
      task.cancel(true); // Closes the socket of a step that is still running.
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
