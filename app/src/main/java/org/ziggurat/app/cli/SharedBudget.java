package org.ziggurat.app.cli;

import java.util.function.Supplier;
import org.ziggurat.error.CancelledException;

/** Keeps the jobs that run side by side within one memory budget. */
final class SharedBudget {
  private long usedBytes;

  /** Does some work once its memory fits beside the others', or they have all ended. */
  <T> T within(long bytes, long budgetBytes, Supplier<T> work) {
    reserve(bytes, budgetBytes);
    try {
      return work.get();
    } finally {
      release(bytes);
    }
  }

  private synchronized void reserve(long bytes, long budgetBytes) {
    try {
      while (usedBytes > 0 && usedBytes + bytes > budgetBytes) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
    usedBytes += bytes;
  }

  private synchronized void release(long bytes) {
    usedBytes -= bytes;
    notifyAll();
  }
}
