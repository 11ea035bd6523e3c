package org.ziggurat.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Backstage;
import org.ziggurat.Verification;

/**
 * A job's source and finished output, opened and planned for one attempt to compare them. An
 * executor keeps it for its next lot, as it does an {@link OpenJob}.
 */
record OpenVerification(Brief brief, Verification verification) implements AutoCloseable {
  private static final Deque<OpenVerification> IDLE = new ArrayDeque<>();

  static OpenVerification borrow(Brief brief) {
    OpenVerification idle = takeIdle(brief);
    if (idle != null) {
      return idle;
    }
    OpenJob.borrow(brief).close(); // Otherwise another source here would be blamed on the output.
    return new OpenVerification(brief, Backstage.inspect(brief.job()));
  }

  /** Closes those of other jobs on the way. */
  private static synchronized @Nullable OpenVerification takeIdle(Brief brief) {
    while (!IDLE.isEmpty() && !IDLE.getFirst().brief.equals(brief)) {
      IDLE.pop().verification.close();
    }
    return IDLE.poll();
  }

  @Override
  public void close() {
    synchronized (OpenVerification.class) {
      IDLE.add(this);
    }
  }
}
