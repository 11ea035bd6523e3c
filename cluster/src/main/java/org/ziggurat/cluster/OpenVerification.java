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
 * executor keeps it for its next batch, as it does an {@link OpenJob}.
 */
record OpenVerification(ExecutorJob job, OutputVerifier verification) implements AutoCloseable {
  private static final Deque<OpenVerification> IDLE = new ArrayDeque<>();

  static OpenVerification borrow(ExecutorJob job) {
    OpenVerification idle = takeIdle(job);
    if (idle != null) {
      return idle;
    }
    OpenJob.borrow(job).close(); // Throws if this machine sees another source.
    JobRequest request = ClusterAccess.requestOf(job.toJob());
    return new OpenVerification(
        job,
        new OutputVerifier(
            Optional.of(request.input()),
            request.output(),
            request.settings(),
            new JobControl(),
            Verifier.Mode.SHARED));
  }

  /** Also closes the idle ones of other jobs. */
  private static synchronized @Nullable OpenVerification takeIdle(ExecutorJob job) {
    while (!IDLE.isEmpty() && !IDLE.getFirst().job.equals(job)) {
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
