package org.ziggurat.cluster;

import java.util.Optional;
import org.ziggurat.ClusterAccess;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Engine;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Makes a job mean the same on every machine, and refuses what machines cannot share. */
final class ClusterJobs {
  private static final long USUAL_BYTES_PER_CORE = 1L << 30;

  /** Threads that read from a server spend most of their time waiting. */
  private static final int THREADS_PER_CORE_FOR_A_SERVER = 8;

  private ClusterJobs() {}

  /** As {@link Conversion#prepare(Job)}, for a conversion whose tasks executors do. */
  static Conversion prepare(Job asked, ExecutorPool pool) {
    requireShareable(asked.settings());
    Job job =
        new Job(
            absolute(asked.input()),
            absolute(asked.output()),
            withFixedResources(asked, pool.coresPerBatch()));
    Conversion conversion = Conversion.prepare(job);
    JobRunner runner = ClusterAccess.runnerOf(conversion);
    OutputDriver driver = runner.job().driver();
    if (driver.form() == OutputDriver.Form.FILE) {
      conversion.close();
      throw new SettingsException(
          driver.format()
              + " is a single file, which only one process can write; on a cluster, write OME-Zarr,"
              + " N5, SpatialData or TIFF slices.");
    }
    runner.handOver(
        BatchDispatcher.taskRunner(job, pool),
        BatchDispatcher.verifyTaskRunner(job, pool, runner.job()));
    return conversion;
  }

  private static void requireShareable(Settings settings) {

    if (settings.get(Options.ENGINE).equals(Optional.of(Engine.N5_ZARR))) {
      throw new SettingsException(
          "--engine n5-zarr writes its files in place, so a task that is run twice could damage"
              + " them; on a cluster, leave it out.");
    }
  }

  /** The plan depends on threads and memory, so every machine must use the same values. */
  private static Settings withFixedResources(Job job, int cores) {
    int threads = new Location(job.input()).isUrl() ? cores * THREADS_PER_CORE_FOR_A_SERVER : cores;
    return Settings.DEFAULTS
        .with(Options.THREADS, threads)
        .with(Options.MEMORY, cores * USUAL_BYTES_PER_CORE)
        .withAll(job.settings());
  }

  /** Executors have working folders of their own. */
  private static String absolute(String location) {
    return new Location(location)
        .localPath()
        .map(path -> path.toAbsolutePath().toString())
        .orElse(location);
  }
}
