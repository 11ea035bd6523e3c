package org.ziggurat.app.queue;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.HeapWatch;
import org.ziggurat.app.report.JobReport;
import org.ziggurat.app.report.MosaicReport;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Box;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Coverage;

/** One attempt at a job. The queue's thread controls it while another thread does it. */
public final class RunningJob {
  private final Job job;
  private final Runnable beforeRun;
  private final RateHistory rates = new RateHistory();
  private final Map<Integer, Coverage> coverage = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private @Nullable Conversion conversion;
  private final CancellableOpen<Conversion> opening = new CancellableOpen<>();
  private @Nullable Progress latest;
  private volatile List<String> notes = List.of();
  private volatile String counters = "";
  private boolean paused;
  private boolean cancelled;

  RunningJob(Job job, Runnable beforeRun) {
    this.job = job;
    this.beforeRun = beforeRun;
  }

  public RateHistory rates() {
    return rates;
  }

  /** Which full-resolution chunks of one of the output's images are written, once some are. */
  public Optional<Coverage> coverage(int series) {
    return Optional.ofNullable(coverage.get(series));
  }

  /** Blocks until the job is done. */
  Progress perform() {
    AppLog.info("Started: " + ShellCommand.of(job));
    Progress result = null;
    // A full collection holds the window still for a moment, which only measuring is worth.
    try (HeapWatch _ = job.settings().has(Options.MEASURE) ? new HeapWatch() : null;
        Conversion prepared = prepare()) {
      notes =
          Stream.concat(prepared.dataset().notes().stream(), prepared.plan().notes().stream())
              .toList();

      prepared.onChunk(this::mark);
      attach(prepared);
      Progress report = prepared.run();
      AppLog.info(
          String.format(Locale.ROOT, "Finished %s in %.1f s", job.output(), report.seconds()));
      counters = JobReport.countersOf(report, MosaicReport.allIn(prepared.dataset()));
      result = report;
      return report;
    } catch (CancelledException e) {
      AppLog.info("Cancelled: " + job.output());
      throw e;
    } finally {
      detach(result);
      ended.complete(result != null);
    }
  }

  private Conversion prepare() {
    beforeRun.run();
    return opening.await(job, () -> Conversion.prepare(job), Conversion::close);
  }

  /** What the input's reader and the plan had to say, once the input has been opened. */
  List<String> notes() {
    return notes;
  }

  /** What a report says of it, once it is done. */
  String counters() {
    return counters;
  }

  private void mark(Pyramid pyramid, int level, Box box) {
    if (level == 0 && pyramid.label().isEmpty()) {
      Level full = pyramid.levels().getFirst();
      coverage
          .computeIfAbsent(pyramid.series(), _ -> new Coverage(Box.of(full.shape()), full.chunk()))
          .mark(box.min());
    }
  }

  private synchronized void attach(Conversion prepared) {
    if (cancelled) {
      throw new CancelledException();
    }
    conversion = prepared;
    setPaused(paused);
  }

  private synchronized void detach(@Nullable Progress result) {
    latest = result != null ? result : latest;
    conversion = null;
    coverage.clear();
  }

  /** The latest counters, once there are any. Each call also feeds {@link #rates}. */
  public synchronized Optional<Progress> poll() {
    if (conversion != null) {
      latest = conversion.progress();
    }
    Optional<Progress> now = Optional.ofNullable(latest);
    now.ifPresent(rates::add);
    return now;
  }

  synchronized void setPaused(boolean value) {
    paused = value;
    if (conversion != null && paused) {
      conversion.pause();
    } else if (conversion != null) {
      conversion.unpause();
    }
  }

  synchronized void cancel() {
    cancelled = true;
    opening.cancel();
    if (conversion != null) {
      conversion.cancel();
    }
  }

  /** Completes when the conversion has closed its files, with whether it finished. */
  CompletableFuture<Boolean> ended() {
    return ended;
  }
}
