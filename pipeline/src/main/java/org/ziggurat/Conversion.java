package org.ziggurat;

import java.util.List;
import java.util.Optional;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.convert.PreparedJob;
import org.ziggurat.convert.size.SizeEstimator;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.planner.PresetCheck;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;

/** One job, planned and ready. One thread runs it, and any other may watch, pause or cancel it. */
public final class Conversion implements AutoCloseable {
  final JobRunner runner;
  private final JobControl control = new JobControl();

  private Conversion(PreparedJob job) {
    runner = new JobRunner(job, control);
  }

  /**
   * Opens the input and plans. It writes nothing, and decodes no pixels but the overlaps of tiles
   * that it stitches. Interrupting the thread cancels that.
   *
   * @throws SettingsException if the settings contradict each other or the input
   * @throws ZigguratException if the input cannot be opened, or the memory budget is too small
   */
  public static Conversion prepare(Job job) {
    return new Conversion(PreparedJob.of(job.request()));
  }

  /**
   * As {@link #prepare(Job)}, for images that are already open and edited, or that are no file. The
   * job's input only names them, and closing the conversion closes them.
   */
  public static Conversion prepare(Job job, Dataset dataset) {
    return new Conversion(PreparedJob.of(job.request(), dataset));
  }

  public Plan plan() {
    return runner.job().plan().publicPlan();
  }

  /**
   * Estimates the output's size, by compressing samples from all over the input. That takes about a
   * second, writes nothing, and counts towards no {@link #progress}.
   *
   * @throws CancelledException after {@link #cancel}
   * @throws ZigguratException if a sample is damaged
   */
  public SizeEstimate estimateSize() {
    return estimator().estimate();
  }

  /**
   * The warning of {@link #estimateSize}, from so few samples that it is worth asking before every
   * {@link #run}. It is also absent where even one sample would be slow to read.
   */
  public Optional<SizeEstimate.Growth> growth() {
    runner.warmUp();
    return estimator().growth();
  }

  private SizeEstimator estimator() {
    PreparedJob job = runner.job();
    return new SizeEstimator(job.plan(), dataset(), job.settings(), job.driver(), control);
  }

  /** The input, as edited. It is open until this conversion is closed. */
  public Dataset dataset() {
    return runner.job().dataset();
  }

  /**
   * The addresses of the output's images or channels, where the program of {@link Options#PRESET}
   * must be given them one by one. There are none if it opens the output itself.
   */
  public List<Location> addressesToOpen() {
    PreparedJob job = runner.job();
    return PresetCheck.foldersToOpen(plan(), dataset(), job.settings(), job.driver()).stream()
        .map(job.request().output()::child)
        .toList();
  }

  /** Adds a listener, which hears of each chunk that this run finishes. */
  public void onChunk(ChunkListener listener) {
    runner.onChunk(listener);
  }

  /**
   * Converts, once, and returns the final counters. If it throws, the output does not look
   * finished, any earlier output is untouched, and finished tasks are kept for {@link
   * Options#RESUME}.
   *
   * @throws CancelledException after {@link #cancel}
   * @throws ZigguratException if the input is damaged, or the output cannot or may not be written
   */
  public Progress run() {
    return runner.run();
  }

  /** The counters now. While verifying, the fraction and the time left are the verification's. */
  public Progress progress() {
    return runner.progress();
  }

  /**
   * Makes {@link #run} stop as soon as each thread has finished the chunk or read in hand. A server
   * that does not answer is waited for only a few seconds more.
   */
  public void cancel() {
    control.cancel();
  }

  /** Holds the work still, with its memory, until {@link #unpause} or {@link #cancel}. */
  public void pause() {
    control.setPaused(true);
  }

  public void unpause() {
    control.setPaused(false);
  }

  /** Closes the input. Call it once {@link #run} has returned, or instead of running. */
  @Override
  public void close() {
    runner.close();
  }
}
