package org.ziggurat.convert.output;

import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;

/**
 * Runs one request at a time. A failure takes minutes of retries, so the threads that were waiting
 * get the same error and do not retry. Later callers try again.
 */
final class SerialRequests {
  private volatile @Nullable ZigguratException lastFailure;

  @SuppressWarnings("ReferenceEquality") // Another object is another failure.
  void run(Runnable request) {
    ZigguratException before = lastFailure;
    synchronized (this) {
      ZigguratException failure = lastFailure;
      if (failure != null && failure != before) {
        // A copy, since an exception cannot be suppressed by itself.
        throw new ZigguratException(String.valueOf(failure.getMessage()), failure);
      }
      try {
        request.run();
      } catch (CancelledException e) {
        throw e;
      } catch (ZigguratException e) {
        lastFailure = e;
        throw e;
      }
    }
  }
}
