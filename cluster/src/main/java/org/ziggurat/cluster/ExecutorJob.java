package org.ziggurat.cluster;

import java.io.Serializable;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.settings.Settings;

/**
 * All that an executor is sent of a job. The executor opens the input and plans for itself.
 *
 * @param invitation the token that lets an executor write to the output; new for each run of the
 *     driver
 * @param fingerprint the driver's, which the executor's must equal
 * @param verifier the index of the verifier that the batches belong to, or {@link #WRITING}
 */
record ExecutorJob(
    String input,
    String output,
    List<String> arguments,
    PlanFingerprint fingerprint,
    String invitation,
    int verifier)
    implements Serializable {
  /** In place of a verifier, for batches that write the output. */
  static final int WRITING = -1;

  static ExecutorJob of(Job job, PlanFingerprint fingerprint, String invitation, int verifier) {
    return new ExecutorJob(
        job.input(), job.output(), job.settings().toArguments(), fingerprint, invitation, verifier);
  }

  boolean verifies() {
    return verifier >= 0;
  }

  Job toJob() {
    return new Job(input, output, Settings.parse(arguments));
  }
}
