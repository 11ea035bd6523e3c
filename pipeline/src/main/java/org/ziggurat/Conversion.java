package org.ziggurat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.Run;
import org.ziggurat.convert.Warmup;
import org.ziggurat.convert.Workforce;
import org.ziggurat.convert.resume.SourceWatch;
import org.ziggurat.convert.verify.Inspectors;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.engine.Counters;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Dataset;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.Control;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** One job, planned and ready. One thread runs it, and any other may watch, pause or cancel it. */
public final class Conversion implements AutoCloseable {
  private final Job job;
  private final SourceWatch source;
  private final Dataset dataset;
  private final OutputDriver driver;
  private final Blueprint blueprint;
  private final Control control = new Control();
  private final Counters counters;
  private final AtomicBoolean started = new AtomicBoolean();
  private final List<ChunkListener> listeners = new CopyOnWriteArrayList<>();
  private volatile Workforce workforce = Workforce.LOCAL;
  private volatile @Nullable Inspectors inspectors;
  private volatile @Nullable Verification verification;

  private Conversion(Job job, SourceWatch source, OutputDriver driver) {
    this.job = job;
    this.source = source;
    dataset = source.dataset();
    this.driver = driver;
    blueprint = Planner.plan(dataset, job.settings(), driver, Locations.isUrl(job.output()));
    if (driver.format() != OutputFormat.SPATIALDATA) {
      Receipt.requireRoomFor(blueprint.plan().pyramids());
    }
    if (job.settings().has(Options.VERIFY)) {
      Verifier.requireBudget(blueprint, dataset, job.settings());
    }
    counters = new Counters(blueprint.plan().pyramids(), blueprint.plan().costs(), control);
  }

  /**
   * Opens the input and plans. It reads no pixels and writes nothing.
   *
   * @throws SettingsException if the settings contradict each other or the input
   * @throws ZigguratException if the input cannot be opened, or the memory budget is too small
   */
  public static Conversion prepare(Job asked) {
    OutputFormats.Choice choice = OutputFormats.settle(asked);
    Job job = choice.job();
    OutputDriver driver = choice.driver();

    Settings settings = job.settings();
    SourceWatch source =
        job.input().equals(Ziggurat.SAMPLE)
            ? SourceWatch.of(Ziggurat.open(job.input(), settings))
            : SourceWatch.open(
                Locations.toPath(job.input(), settings),
                path -> Ziggurat.editOrClose(InputFormats.open(path, settings), settings));
    try {
      return new Conversion(job, source, driver);
    } catch (RuntimeException e) {
      source.dataset().close();
      throw e;
    }
  }

  /**
   * As {@link #prepare(Job)}, for images that are already open and edited, or that are no file. The
   * job's input only names them, and closing the conversion closes them.
   */
  public static Conversion prepare(Job asked, Dataset dataset) {
    OutputFormats.Choice choice = OutputFormats.settle(asked);
    return new Conversion(choice.job(), SourceWatch.of(dataset), choice.driver());
  }

  public Plan plan() {
    return blueprint.plan();
  }

  /** The input, as edited. It is open until this conversion is closed. */
  public Dataset dataset() {
    return dataset;
  }

  /** Adds a listener, which hears of each chunk that this run finishes. */
  public void onChunk(ChunkListener listener) {
    listeners.add(listener);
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
    if (started.getAndSet(true)) {
      throw new IllegalStateException("A conversion runs once");
    }
    control.checkpoint();
    counters.enter(Progress.Phase.CONVERTING);
    Path output = Locations.toPath(job.output(), job.settings());
    Locations.heed(control, List.of(output));
    Locations.heed(control, dataset.files());
    boolean isTrusted;
    try (Warmup _ = new Warmup(plan())) {
      isTrusted = asRun().writeTo(output, workforce);
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
    if (job.settings().has(Options.VERIFY) || !isTrusted) {
      verify();
    }
    counters.enter(Progress.Phase.DONE);
    return progress();
  }

  Run asRun() {
    ChunkListener all =
        (pyramid, level, box) -> listeners.forEach(each -> each.chunkDone(pyramid, level, box));
    return new Run(
        Locations.name(job.input()),
        source,
        job.settings(),
        blueprint,
        driver,
        counters,
        control,
        all);
  }

  void handOver(Workforce writers, Inspectors checkers) {
    workforce = writers;
    inspectors = checkers;
  }

  private void verify() {
    counters.enter(Progress.Phase.VERIFYING);
    try (Verification check =
        new Verification(
            Optional.of(job.input()),
            job.output(),
            job.settings(),
            control,
            inspectors == null ? Verifier.Mode.AFTER_WRITING : Verifier.Mode.SHARED)) {
      verification = check;
      check.run(inspectors);
    }
  }

  /** The counters now. While verifying, the fraction and the time left are the verification's. */
  public Progress progress() {
    Verification check = verification;
    return check == null
        ? counters.snapshot()
        : counters.snapshot(check.progress(), check.outputBytesRead());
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
    dataset.close();
  }
}
