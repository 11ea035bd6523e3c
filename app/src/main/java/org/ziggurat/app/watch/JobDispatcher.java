package org.ziggurat.app.watch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.Submission;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.NoSpaceException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.FoundInput;

/** Gives one input after another to the queue, waits for it, and records what came of it. */
final class JobDispatcher {
  /** A share that drops out for a moment fails a job, and is back by the time that is known. */
  private static final int MOST_TRIES_AFTER_IO_ERRORS = 3;

  private final WatchSettings settings;
  private final FolderTree tree;
  private final WatchState state;
  private final Backlog backlog;
  private final WatchListener listener;
  private final Function<Submission, CompletableFuture<Submission.Result>> queue;
  private @Nullable ReadyInput lastTried;
  private int tries;

  JobDispatcher(
      WatchSettings settings,
      FolderTree tree,
      WatchState state,
      Backlog backlog,
      WatchListener listener,
      Function<Submission, CompletableFuture<Submission.Result>> queue) {
    this.settings = settings;
    this.tree = tree;
    this.state = state;
    this.backlog = backlog;
    this.listener = listener;
    this.queue = queue;
  }

  /**
   * Does an input's job.
   *
   * @throws ZigguratException if a disk or a share is at fault; the input then stays in the backlog
   */
  void run(ReadyInput input) {
    if (!isUnchanged(input)) {
      backlog.postpone(input);
      return;
    }
    tries = input.equals(lastTried) ? tries + 1 : 1;
    lastTried = input;
    WatchJob job = WatchJob.of(input, settings, tree, state);
    state.put(List.of(job.record()));
    run(job);
  }

  private boolean isUnchanged(ReadyInput input) {
    tree.requireReachable();
    state.requireReachable();
    return input.isStillIn(tree);
  }

  private void run(WatchJob job) {
    Submission.Result result;
    try {
      result = queue.apply(new Submission(job.job(), () -> check(job))).join();
    } catch (CompletionException e) {
      fail(job, requireNonNull(e.getCause()));
      return;
    }
    end(job.record().with(InputRecord.Status.VERIFIED), job.line(result));
  }

  /** The user's own jobs may have kept this one waiting for hours. */
  private void check(WatchJob job) {
    if (!isUnchanged(job.record().input())) {
      throw new ZigguratException(
          job.input() + " has changed, and will be converted once it has settled.");
    }
    if (job.output().startsWith(settings.folder())
        && !settings.output().startsWith(settings.folder())) {
      throw new ZigguratException(
          job.output() + " would lie among the inputs; rename the folder of " + job.input() + ".");
    }
  }

  private void fail(WatchJob job, Throwable failure) {
    ReadyInput input = job.record().input();
    if (failure instanceof CancelledException) {
      backlog.cancel(input);
      report(job.line("cancelled", Problem.sentence(input.key(), failure)));
    } else if (!isUnchanged(input)) {
      backlog.postpone(input);
      report(job.line("postponed", job.input() + " changed before its job had ended."));
    } else if (failure instanceof NoSpaceException full) {
      tries = 0;
      throw full;
    } else if (failure instanceof ZigguratException transientFault
        && isFromFileSystem(transientFault)
        && input.condition() == FoundInput.Condition.OPENS
        && tries < MOST_TRIES_AFTER_IO_ERRORS) {
      throw transientFault;
    } else if (job.resumes() && input.condition() == FoundInput.Condition.OPENS) {
      run(job.afresh()); // What the earlier job left may be the cause.
    } else if (isFromFileSystem(failure) && input.condition() == FoundInput.Condition.OPENS) {
      // The input is not at fault, so its record stays open and the next start tries it again.
      backlog.cancel(input);
      report(job.line("failed", Problem.sentence(input.key(), failure)));
    } else {
      String status =
          input.condition() == FoundInput.Condition.LACKS_PARTS ? "incomplete" : "failed";
      end(job.failed(), job.line(status, Problem.sentence(input.key(), failure)));
    }
  }

  /** A decoder's complaint may have an {@link IOException} as its cause too, but other words. */
  private static boolean isFromFileSystem(Throwable failure) {
    return failure.getCause() instanceof IOException
        && String.valueOf(failure.getMessage()).matches("(?s)Cannot (read|write) .*");
  }

  /** A kill between the two steps repeats a line, where the other order would lose one. */
  private void end(InputRecord record, String line) {
    backlog.remove(record.input());
    try {
      report(line);
    } finally {
      state.put(List.of(record));
    }
  }

  private void report(String line) {
    listener.ended(line);
    state.log(line);
  }
}
