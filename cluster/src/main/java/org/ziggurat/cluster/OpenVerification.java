package org.ziggurat.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.ClusterAccess;
import org.ziggurat.convert.JobRequest;
import org.ziggurat.convert.verify.OutputVerifier;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.progress.JobControl;

/**
 * A job's source and finished output, opened and planned for one attempt to compare them. An
 * executor keeps it for its next lot, as it does an {@link OpenJob}.
 */
record OpenVerification(ExecutorJob brief, OutputVerifier verification) implements AutoCloseable {
  private static final Deque<OpenVerification> IDLE = new ArrayDeque<>();

  static OpenVerification borrow(ExecutorJob brief) {
    OpenVerification idle = takeIdle(brief);
    if (idle != null) {
      return idle;
    }
    OpenJob.borrow(brief).close(); // Otherwise another source here would be blamed on the output.
    JobRequest job = ClusterAccess.requestOf(brief.job());
    return new OpenVerification(
        brief,
        new OutputVerifier(
            Optional.of(job.input()),
            job.output(),
            job.settings(),
            new JobControl(),
            Verifier.Mode.SHARED));
  }

  /** Closes those of other jobs on the way. */
  private static synchronized @Nullable OpenVerification takeIdle(ExecutorJob brief) {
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
