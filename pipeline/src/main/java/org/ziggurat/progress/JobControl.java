package org.ziggurat.progress;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.CancelledException;
import org.ziggurat.util.Internal;

/**
 * Lets any thread pause or cancel a job. Workers call {@link #checkpoint} before each read or tile.
 */
@Internal
public final class JobControl {
  private volatile boolean cancelled;
  private volatile boolean paused;
  private long pausedSinceNanos;
  private long pausedNanos;
  private final List<Runnable> onCancel = new ArrayList<>();

  public synchronized void cancel() {
    cancelled = true;
    notifyAll();
    onCancel.forEach(Runnable::run);
    onCancel.clear();
  }

  /** Runs a step, which must not block, on cancelling, or at once if that has happened. */
  public synchronized void onCancel(Runnable step) {
    onCancel.add(step);
    if (cancelled) {
      cancel();
    }
  }

  public synchronized void setPaused(boolean pause) {
    pausedNanos = pausedNanos();
    pausedSinceNanos = System.nanoTime();
    paused = pause;
    notifyAll();
  }

  /** The time spent paused so far. */
  public synchronized long pausedNanos() {
    return pausedNanos + (paused ? System.nanoTime() - pausedSinceNanos : 0);
  }

  /**
   * Waits while the job is paused.
   *
   * @throws CancelledException once the job is cancelled
   */
  public void checkpoint() {
    if (paused) {
      awaitUnpaused();
    }
    if (cancelled) {
      throw new CancelledException();
    }
  }

  private synchronized void awaitUnpaused() {
    while (paused && !cancelled) {
      try {
        wait();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        cancelled = true;
      }
    }
  }
}
