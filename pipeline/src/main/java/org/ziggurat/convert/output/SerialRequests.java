package org.ziggurat.convert.output;

import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;

/**
 * Lets threads ask a server one question in turn. A failure takes minutes of retries, so it counts
 * for all that were waiting meanwhile; whoever comes later asks again.
 */
final class SerialRequests {
  private volatile @Nullable ZigguratException lastFailure;

  @SuppressWarnings("ReferenceEquality") // Another object is another failure.
  void take(Runnable question) {
    ZigguratException before = lastFailure;
    synchronized (this) {
      ZigguratException failure = lastFailure;
      if (failure != null && failure != before) {
        // A copy, since an exception cannot be suppressed by itself.
        throw new ZigguratException(String.valueOf(failure.getMessage()), failure);
      }
      try {
        question.run();
      } catch (CancelledException e) {
        throw e;
      } catch (ZigguratException e) {
        lastFailure = e;
        throw e;
      }
    }
  }
}
