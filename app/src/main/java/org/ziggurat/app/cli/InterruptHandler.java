package org.ziggurat.app.cli;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or SIGTERM cancels some work, and the process waits for that to end. */
final class InterruptHandler implements AutoCloseable {
  private static final long TIMEOUT_SECONDS = 10;

  private final CountDownLatch ended = new CountDownLatch(1);
  private final Thread hook;
  private final Map<Thread, Runnable> cancels = new ConcurrentHashMap<>();
  private volatile boolean requested;

  InterruptHandler() {
    hook = new Thread(this::onShutdown, "ziggurat-interrupt");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Sets what an interrupt does to the calling thread's work from now on. */
  void onInterrupt(Runnable action) {
    cancels.put(Thread.currentThread(), action);
    if (requested) {
      action.run();
    }
  }

  private void onShutdown() {
    requested = true;
    cancels.values().forEach(Runnable::run);
    try {
      ended.await(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The process is already ending, with the signal's own exit status.
    }
  }
}
