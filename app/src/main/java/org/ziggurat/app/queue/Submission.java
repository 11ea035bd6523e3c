package org.ziggurat.app.queue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ziggurat.Job;
import org.ziggurat.progress.Progress;

/**
 * A run that was queued by something other than the user, which waits for its end. The saved queue
 * leaves its entry out, since whoever submitted it decides whether it runs again.
 *
 * @param beforeRun runs on the converting thread when the entry's turn has come, and may throw
 * @param ended completes with the result, or with the failure. Cancelling the entry, removing it
 *     and closing the queue give a {@link CancelledException}.
 */
public record Submission(Job job, Runnable beforeRun, CompletableFuture<Result> ended) {
  /** A finished conversion's counters, and the notes on its input and its plan. */
  public record Result(Progress progress, List<String> notes) {}

  public Submission(Job job, Runnable beforeRun) {
    this(job, beforeRun, new CompletableFuture<>());
  }
}
