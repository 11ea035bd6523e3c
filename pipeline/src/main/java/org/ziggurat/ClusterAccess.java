package org.ziggurat;

import org.ziggurat.convert.JobRequest;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.util.Internal;

/** What the cluster module needs of the public classes, beyond their API. */
@Internal
public final class ClusterAccess {
  private ClusterAccess() {}

  public static JobRunner runnerOf(Conversion conversion) {
    return conversion.runner;
  }

  public static JobRequest requestOf(Job job) {
    return job.request();
  }
}
