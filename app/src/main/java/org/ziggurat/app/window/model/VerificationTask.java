package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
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

/** One comparison of a finished output with its source, in the background. */
public final class VerificationTask {
  private final Background thread = new Background("verification", Platform::runLater);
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

  /** Starts at once. */
  VerificationTask(Job job, String title) {
    ProgressPoller.whileTrue(verdict.map(now -> now == Verdict.PENDING), this::tick);
    thread.call(
        () -> perform(job),
        verdict::set,
        failure -> {
          problem = Problem.of(title, failure);
          verdict.set(Verdict.FAILED);
        });
  }

  public ReadOnlyObjectProperty<Verdict> verdictProperty() {
    return verdict;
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

  private static String outcomeOf(Verification passed) {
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
    opening.cancel();
    Optional.ofNullable(verification).ifPresent(Verification::cancel);
  }

  /** Completes when the verification has closed its files. */
  CompletableFuture<Void> ended() {
    return thread.drained();
  }

  private void tick() {
    Optional.ofNullable(verification)
        .ifPresent(running -> fraction.set(running.progress().fraction()));
  }

  private Verdict perform(Job job) {
    try (Verification prepared =
        opening.await(
            job,
            () -> Verification.againstSource(job.input(), job.output(), job.settings()),
            Verification::close)) {
      verification = prepared;
      if (cancelled) {
        return Verdict.CANCELLED;
      }
      prepared.run();
      notes = prepared.notes();
      outcome = outcomeOf(prepared);
      AppLog.info("Verified: " + job.output());
      return Verdict.PASSED;
    } catch (CancelledException _) {
      return Verdict.CANCELLED;
    } finally {
      verification = null;
    }
  }
}
