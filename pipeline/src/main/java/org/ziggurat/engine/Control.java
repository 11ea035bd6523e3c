package org.ziggurat.engine;

import org.ziggurat.error.CancelledException;

/**
 * Lets any thread pause or cancel a pass. Workers look here between one read or tile and the next.
 */
public final class Control {
  private volatile boolean cancelled;
  private volatile boolean paused;
  private long pausedSinceNanos;
  private long pausedNanos;

  public synchronized void cancel() {
    cancelled = true;
    notifyAll();
  }

  public synchronized void setPaused(boolean pause) {
    pausedNanos = pausedNanos();
    pausedSinceNanos = System.nanoTime();
    paused = pause;
    notifyAll();
  }

  /** The time spent paused so far. */
  synchronized long pausedNanos() {
    return pausedNanos + (paused ? System.nanoTime() - pausedSinceNanos : 0);
  }

  /**
   * Waits out a pause.
   *
   * @throws CancelledException once the pass is cancelled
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
