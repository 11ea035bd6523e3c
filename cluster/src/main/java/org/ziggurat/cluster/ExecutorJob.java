package org.ziggurat.cluster;

import java.io.Serializable;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.settings.Settings;

/**
 * All that an executor is told of a job. It opens the input and plans for itself.
 *
 * @param invitation to join the output, and new for each run of the driver
 * @param fingerprint the driver's, which the executor's must equal
 * @param verifier which of the finished output's the lots are of; or {@link #WRITING}
 */
record ExecutorJob(
    String input,
    String output,
    List<String> arguments,
    PlanFingerprint fingerprint,
    String invitation,
    int verifier)
    implements Serializable {
  /** In place of a verifier, for lots that write the output. */
  static final int WRITING = -1;

  static ExecutorJob of(Job job, PlanFingerprint fingerprint, String invitation, int verifier) {
    return new ExecutorJob(
        job.input(), job.output(), job.settings().toArguments(), fingerprint, invitation, verifier);
  }

  boolean verifies() {
    return verifier >= 0;
  }

  Job job() {
    return new Job(input, output, Settings.parse(arguments));
  }
}
