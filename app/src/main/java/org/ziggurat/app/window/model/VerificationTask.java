package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.CancellableOpen;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/** One comparison of a finished output with its source or its receipt, in the background. */
public final class VerificationTask {
  /** Shared, so that verifying a batch takes the memory of one job. */
  private static final Background THREAD = new Background("verification", Platform::runLater);

  private final Optional<Location> source;
  private final CompletableFuture<Void> ended;
  private final BooleanProperty started = new SimpleBooleanProperty();
  private final ObjectProperty<Verdict> verdict = new SimpleObjectProperty<>(Verdict.PENDING);
  private final DoubleProperty fraction = new SimpleDoubleProperty();
  private final CancellableOpen<Verification> opening = new CancellableOpen<>();
  private @Nullable Problem problem;
  private volatile List<String> notes = List.of();
  private volatile String outcome = "";
  private volatile @Nullable Verification verification;
  private volatile boolean cancelled;

  /** How a verification stands. */
  public enum Verdict {
    PENDING,
    PASSED,
    FAILED,
    CANCELLED
  }

  /** Starts as soon as those before it have ended. */
  VerificationTask(Optional<Location> source, Location output, Settings settings) {
    this.source = source;
    Job job = new Job(source.orElse(output).text(), output.text(), settings);
    ProgressPoller.whileTrue(
        started.flatMap(now -> verdict.map(it -> now && it == Verdict.PENDING)), this::tick);
    THREAD.call(
        () -> perform(job),
        this::settle,
        failure -> {
          problem = Problem.of(output.name(), failure);
          settle(Verdict.FAILED);
        });
    ended = THREAD.drained();
  }

  private void settle(Verdict value) {
    if (verdict.get() == Verdict.PENDING) {
      verdict.set(value);
    }
  }

  public ReadOnlyObjectProperty<Verdict> verdictProperty() {
    return verdict;
  }

  /** Whether the output is compared with a source, and not only with its receipt. */
  public boolean hasSource() {
    return source.isPresent();
  }

  public ReadOnlyDoubleProperty fractionProperty() {
    return fraction;
  }

  /** What was wrong, if it failed. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  /** What to show once it has passed: the verdict, then {@link Verification#notes}, a line each. */
  public String summary() {
    return Stream.concat(Stream.of(outcome), notes.stream()).collect(Collectors.joining("\n"));
  }

  private String outcomeOf(Verification passed) {
    if (source.isEmpty()) {
      return passed.isLossy() || passed.hasLossyReductions()
          ? "Verified: every tile is as it was written."
          : "Verified: every level matches the checksums in its receipt.";
    }
    if (passed.isLossy()) {
      return "Verified: every tile is as written, but JPEG is lossy, so it is no exact copy.";
    }
    return passed.hasLossyReductions()
        ? "Verified: the full resolution matches the source, bit for bit, and every tile is as"
            + " written."
        : "Verified: every level matches the source, bit for bit.";
  }

  void cancel() {
    cancelled = true;
    settle(Verdict.CANCELLED);
    opening.cancel();
    Optional.ofNullable(verification).ifPresent(Verification::cancel);
  }

  /** Completes when the verification has closed its files. */
  CompletableFuture<Void> ended() {
    return ended;
  }

  private void tick() {
    Optional.ofNullable(verification)
        .ifPresent(running -> fraction.set(running.progress().fraction()));
  }

  private Verdict perform(Job job) {
    if (cancelled) {
      return Verdict.CANCELLED;
    }
    Platform.runLater(() -> started.set(true));
    try (Verification prepared =
        opening.await(
            job,
            () ->
                source.isPresent()
                    ? Verification.againstSource(job.input(), job.output(), job.settings())
                    : Verification.againstReceipt(job.output(), job.settings()),
            Verification::close)) {
      verification = prepared;
      if (cancelled) {
        return Verdict.CANCELLED;
      }
      prepared.run();
      notes = prepared.notes();
      outcome = outcomeOf(prepared);
      AppLog.info("Verified: " + job.withoutSecrets().output());
      return Verdict.PASSED;
    } catch (CancelledException _) {
      return Verdict.CANCELLED;
    } finally {
      verification = null;
    }
  }
}
