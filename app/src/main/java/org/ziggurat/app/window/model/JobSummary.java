package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ziggurat.app.data.Problem;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.ByteSize;

/** A conversion's state and counters in words. */
public final class JobSummary {
  private JobSummary() {}

  /** A few words on where an item stands. */
  public static String status(QueueItem item) {
    Progress progress = item.progressProperty().get();
    String done = progress == null ? "" : " · " + NumberText.percent(progress.fraction());
    return switch (item.state()) {
      case READY -> readyStatus(item);
      case WAITING -> "Waiting its turn";
      case RUNNING ->
          progress == null
              ? "Starting…"
              : switch (progress.phase()) {
                case WAITING, CONVERTING -> "Converting" + done;
                case FINISHING, DONE -> "Finishing…";
                case VERIFYING -> "Verifying" + done;
              };
      case PAUSED -> "Paused" + done;
      case STOPPING -> "Cancelling…";
      case DONE ->
          item.entry().seconds().stream()
              .mapToObj(
                  seconds ->
                      (progress != null && progress.isResumed()
                              ? "Resumed, and done in "
                              : "Done in ")
                          + NumberText.duration(seconds))
              .findFirst()
              .orElse("Done");
      case FAILED -> "Failed";
      case CANCELLED -> "Cancelled";
    };
  }

  private static String readyStatus(QueueItem item) {
    Optional<Problem> problem = item.entry().problem();
    if (problem.isPresent()) {
      return problem
          .get()
          .missing()
          .map(plugin -> "Needs " + plugin.title())
          .orElse(problem.get().isTable() ? "AnnData table" : "Cannot be opened");
    }
    if (item.isOpenedOutput()) {
      return "Made by Ziggurat";
    }
    return item.entry().description().isEmpty() ? "Opening…" : "Ready";
  }

  /** Empty at first, when the estimate is mostly the cost of starting up. */
  public static String timeLeft(Progress progress) {
    OptionalDouble seconds = progress.secondsLeft();
    if (seconds.isEmpty() || (progress.fraction() < 0.05 && progress.seconds() < 10)) {
      return "";
    }
    long whole = (long) Math.ceil(seconds.getAsDouble());
    return (whole < 60 ? whole + " s" : NumberText.duration((double) whole)) + " left";
  }

  /** The counters, with what the viewer has read kept apart from the conversion's own reads. */
  public static List<Fact> facts(Progress progress, long previewBytes) {
    long raw = progress.levels().stream().mapToLong(LevelProgress::rawBytes).sum();
    long stored = progress.levels().stream().mapToLong(LevelProgress::bytesWritten).sum();
    boolean done = progress.phase() == Progress.Phase.DONE;
    List<Fact> facts = new ArrayList<>();
    String read = ByteSize.describe(progress.sourceBytesRead());
    String written = ByteSize.describe(progress.bytesWritten());
    if (progress.isResumed()) {
      facts.add(new Fact("Resumed at", NumberText.percent(progress.fractionDoneEarlier())));
      facts.add(new Fact("Read", read + " since then"));
      facts.add(new Fact("Written", written + " since then"));
    } else {
      facts.add(new Fact("Read", read + " of " + ByteSize.describe(progress.sourceBytes())));
      facts.add(new Fact("Written", written));
    }
    facts.add(
        new Fact(
            "Compression",
            stored == 0
                ? "–"
                : String.format(Locale.ROOT, "%.2f to 1", (double) raw / (double) stored)));
    if (progress.scratchBytesWritten() > 0) {
      facts.add(new Fact("Scratch", ByteSize.describe(progress.scratchBytesWritten())));
    }
    facts.add(
        done
            ? new Fact("Peak memory", ByteSize.describe(progress.peakMemoryBytes()))
            : new Fact("Memory", ByteSize.describe(progress.memoryBytes())));
    facts.add(new Fact("Limited by", limit(progress.effort())));
    facts.add(new Fact("Viewer read", ByteSize.describe(previewBytes)));
    return facts;
  }

  private static String limit(Progress.Effort effort) {
    double total = effort.reading() + effort.computing() + effort.writing();
    double most = Math.max(effort.reading(), Math.max(effort.computing(), effort.writing()));
    if (total == 0) {
      return "–";
    }
    String what =
        most == effort.reading()
            ? "reading"
            : most == effort.computing() ? "compressing" : "writing";
    return what + " (" + NumberText.percent(most / total) + ")";
  }
}
