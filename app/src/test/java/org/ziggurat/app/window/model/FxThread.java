package org.ziggurat.app.window.model;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;

/**
 * Reaches the JavaFX thread from a test. Waits end on conditions; their limit only stops a hang.
 */
public final class FxThread {
  private static final long TIMEOUT_SECONDS = 120;

  private FxThread() {}

  public static void start() {
    try {
      Platform.startup(() -> Platform.setImplicitExit(false));
    } catch (IllegalStateException _) {
      // An earlier test started it.
    }
  }

  public static <T> T get(Callable<T> query) {
    FutureTask<T> task = new FutureTask<>(query);
    Platform.runLater(task);
    return join(task);
  }

  public static void run(Runnable action) {
    get(Executors.callable(action));
  }

  public static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
    // The pause grows, since checking takes the processor from the work that is awaited.
    for (long millis = 1; !get(condition::getAsBoolean); millis = Math.min(millis + 1, 25)) {
      if (deadline - System.nanoTime() < 0) {
        throw new AssertionError("Gave up waiting for " + what);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
  }

  public static <T> T join(Future<T> future) {
    try {
      return future.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }
}
