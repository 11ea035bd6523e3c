package org.ziggurat.app.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.Submission;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;

/** Converts and verifies whatever arrives in a folder, one job at a time, until it is stopped. */
public final class FolderWatch implements AutoCloseable {
  /** How many of its ended jobs stay in the queue's list. */
  private static final int MOST_LISTED = 100;

  private final WatchSettings settings;
  private final JobQueue queue;
  private final Executor queueThread;
  private final WatchListener listener;
  private final WatchState state;
  private final FolderTree tree;
  private final Backlog backlog;
  private final JobDispatcher dispatcher;
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** Its entries, the oldest first. Only the queue's thread uses this. */
  private final Deque<QueueEntry> listed = new ArrayDeque<>();

  private long entries;
  private boolean isPaused;

  /**
   * Takes the output folder, and reads what has been done there. It starts nothing.
   *
   * @param queueThread runs tasks on the queue's thread
   * @throws ZigguratException if the folders cannot be used, or another watch has the output's
   */
  public FolderWatch(
      WatchSettings asked, JobQueue queue, Executor queueThread, WatchListener listener) {
    this(asked, queue, queueThread, listener, System::nanoTime);
  }

  FolderWatch(
      WatchSettings asked,
      JobQueue queue,
      Executor queueThread,
      WatchListener listener,
      LongSupplier clock) {
    settings = asked.resolved();
    this.queue = queue;
    this.queueThread = queueThread;
    this.listener = listener;
    state = new WatchState(settings);
    tree = new FolderTree(settings, clock, listener::warn);
    backlog = new Backlog(settings, tree, state, clock);
    dispatcher = new JobDispatcher(settings, tree, state, backlog, listener, this::submit);
  }

  /** The folder, inside that of the outputs, which holds the watch's state and its logs. */
  public Path stateFolder() {
    return settings.output().resolve(WatchState.FOLDER);
  }

  /** Watches on the calling thread, until {@link #stop}. */
  public void run() throws InterruptedException {
    for (Duration rest = Duration.ZERO; !stopped.await(rest.toNanos(), TimeUnit.NANOSECONDS); ) {
      rest = step();
    }
  }

  /** Looks once, does the jobs until the next look is due, and returns the time until then. */
  Duration step() {
    try {
      entries = tree.scan();
      state.put(List.of());
      backlog.update(this::isStopped);
      long due = System.nanoTime() + settings.interval(entries).toNanos();
      for (Optional<ReadyInput> next = backlog.first(); next.isPresent(); next = backlog.first()) {
        if (isStopped() || System.nanoTime() - due > 0) {
          break;
        }
        dispatcher.run(next.get());
        resume();
      }
      if (backlog.first().isEmpty()) {
        resume();
      }
      return Duration.ofNanos(Math.max(0, due - System.nanoTime()));
    } catch (ZigguratException e) {
      if (!isPaused && !isStopped()) {
        isPaused = true;
        AppLog.failure("The watch is paused.", e);
        listener.paused(String.valueOf(e.getMessage()));
      }
      return Collections.max(List.of(settings.settle(), settings.interval(entries)));
    }
  }

  private void resume() {
    if (isPaused) {
      isPaused = false;
      listener.resumed();
    }
  }

  private CompletableFuture<Submission.Result> submit(Submission submission) {
    queueThread.execute(
        () -> {
          if (isStopped()) {
            submission.ended().completeExceptionally(new CancelledException());
            return;
          }
          List<QueueEntry> outdated = new ArrayList<>();
          for (QueueEntry entry : listed) {
            boolean isSameInput = entry.input().text().equals(submission.job().input());
            if (isSameInput || listed.size() - outdated.size() >= MOST_LISTED) {
              outdated.add(entry);
            }
          }
          listed.removeAll(outdated);
          queue.remove(outdated.stream().filter(entry -> !entry.state().isQueued()).toList());
          listed.add(queue.submit(submission));
        });
    return submission.ended();
  }

  private boolean isStopped() {
    return stopped.getCount() == 0;
  }

  /**
   * Makes {@link #run} return soon. A later watch resumes the job in hand. Any thread may call it.
   */
  public void stop() {
    stopped.countDown();
    queueThread.execute(() -> Optional.ofNullable(listed.peekLast()).ifPresent(queue::cancel));
  }

  /** Gives up the output folder. Call it once {@link #run} has returned, or instead of running. */
  @Override
  public void close() {
    state.close();
  }
}
