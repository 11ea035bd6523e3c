package org.ziggurat.cluster;

import java.io.Serializable;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.convert.Fingerprint;
import org.ziggurat.settings.Settings;

/**
 * All that an executor is told of a job. It opens the input and plans for itself.
 *
 * @param invitation to join the output, and new for each run of the driver
 * @param fingerprint the driver's, which the executor's must equal
 * @param verifier which of the finished output's the lots are of; or {@link #WRITING}
 */
record Brief(
    String input,
    String output,
    List<String> arguments,
    Fingerprint fingerprint,
    String invitation,
    int verifier)
    implements Serializable {
  /** In place of a verifier, for lots that write the output. */
  static final int WRITING = -1;

  static Brief of(Job job, Fingerprint fingerprint, String invitation, int verifier) {
    return new Brief(
        job.input(), job.output(), job.settings().toArguments(), fingerprint, invitation, verifier);
  }

  boolean verifies() {
    return verifier >= 0;
  }

  Job job() {
    return new Job(input, output, Settings.parse(arguments));
  }
}
