package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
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

/** One comparison of a finished output with its source, bit for bit, in the background. */
public final class VerificationTask {
  private final Background thread = new Background("verification");
  private final ObjectProperty<Verdict> verdict = new SimpleObjectProperty<>(Verdict.PENDING);
  private final DoubleProperty fraction = new SimpleDoubleProperty();
  private final CancellableOpen<Verification> opening = new CancellableOpen<>();
  private @Nullable Problem problem;
  private volatile List<String> notes = List.of();
  private volatile @Nullable Verification verification;
  private volatile boolean cancelled;

  /** How a check stands. */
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

  /** What others have added to the output or adjusted in it, once it has passed. */
  public List<String> notes() {
    return notes;
  }

  public void cancel() {
    cancelled = true;
    opening.cancel();
    Optional.ofNullable(verification).ifPresent(Verification::cancel);
  }

  /** Completes when the check has let go of its files. */
  public CompletableFuture<Void> ended() {
    return thread.drained();
  }

  private void tick() {
    Optional.ofNullable(verification).ifPresent(under -> fraction.set(under.progress().fraction()));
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
      AppLog.info("Verified: " + job.output());
      return Verdict.PASSED;
    } catch (CancelledException _) {
      return Verdict.CANCELLED;
    } finally {
      verification = null;
    }
  }
}
