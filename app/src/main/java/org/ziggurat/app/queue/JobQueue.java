package org.ziggurat.app.queue;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Options;

/** The user's images in order. Those that are waiting are converted one after another. */
public final class JobQueue {
  private final List<QueueEntry> entries = new ArrayList<>();
  private final Executor thread;
  private final Background converter;
  private final QueueStore store;
  private Listener listener = new Listener() {};
  private @Nullable QueueEntry active;
  private boolean paused;
  private boolean savePending;
  private boolean closed;

  /** Hears of changes, on the queue's thread. */
  public interface Listener {
    /** The list, the active entry or the pause has changed. */
    default void queueChanged() {}

    /** Called once after a burst of changes to the list, or to entries' states and settings. */
    default void changesSettled() {}

    /** A conversion has succeeded or failed. */
    default void ended(QueueEntry entry) {}
  }

  /**
   * Restores the queue that was saved in a folder, without starting it.
   *
   * @param thread runs tasks in order on the one thread that uses this queue and its entries
   */
  public JobQueue(Path dataFolder, Executor thread) {
    this(Optional.of(dataFolder), thread);
  }

  /** An empty queue that is never saved. */
  public JobQueue(Executor thread) {
    this(Optional.empty(), thread);
  }

  private JobQueue(Optional<Path> dataFolder, Executor thread) {
    this.thread = thread;
    converter = new Background("conversion", thread);
    store = new QueueStore(dataFolder);
    insert(0, store.read());
  }

  public void listen(Listener value) {
    listener = value;
  }

  public List<QueueEntry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** The entry that is being converted. */
  public Optional<QueueEntry> active() {
    return Optional.ofNullable(active);
  }

  public boolean isPaused() {
    return paused;
  }

  /** While the queue is paused, the running conversion is held and no other starts. */
  public void setPaused(boolean value) {
    if (paused == value) {
      return;
    }
    paused = value;
    listener.queueChanged();
    if (active == null) {
      startNext();
    } else if (active.state() != State.STOPPING) {
      requireNonNull(active.run).setPaused(paused);
      active.setState(paused ? State.PAUSED : State.RUNNING);
    }
  }

  public void insert(int index, List<QueueEntry> added) {
    added.forEach(entry -> entry.onEdit = this::saveSoon);
    entries.addAll(index, added);
    listChanged();
  }

  /** Takes entries off the list, cancelling any that is running. No file is deleted. */
  public void remove(List<QueueEntry> removed) {
    entries.removeAll(Set.copyOf(removed));
    listChanged();
    removed.forEach(this::cancel);
  }

  /** Moves an entry towards the end, or with a negative distance towards the front. */
  public void move(QueueEntry entry, int distance) {
    int from = entries.indexOf(entry);
    entries.add(Math.clamp((long) from + distance, 0, entries.size() - 1), entries.remove(from));
    listChanged();
  }

  /** Gives ready entries that would share an output names that say which input each is of. */
  public void tellOutputsApart() {
    Map<String, List<QueueEntry>> byOutput = new HashMap<>();
    for (QueueEntry entry : entries) {
      try {
        if (entry.name().isEmpty()) {
          byOutput
              .computeIfAbsent(
                  OutputNames.folded(entry.outputWith("").text()), _ -> new ArrayList<>())
              .add(entry);
        }
      } catch (ZigguratException _) {
        // Its folder is still being typed, and the form says what is wrong with it.
      }
    }
    for (List<QueueEntry> alike : byOutput.values()) {
      Set<Location> inputs = alike.stream().map(QueueEntry::input).collect(Collectors.toSet());
      Map<Location, String> stems =
          inputs.size() > 1 ? OutputNames.distinctStems(inputs) : Map.of();
      alike.stream()
          .filter(entry -> entry.state() == State.READY)
          .forEach(entry -> entry.setStem(stems.getOrDefault(entry.input(), "")));
    }
  }

  /** Marks entries as waiting. Only those in {@code replacing} may replace an existing output. */
  public void enqueue(List<QueueEntry> added, Set<QueueEntry> replacing) {
    for (QueueEntry entry : added) {
      if (!entry.state().isQueued()) {
        entry.replacing = replacing.contains(entry);
        reset(entry, State.WAITING);
      }
    }
    startNext();
  }

  /** Adds a job at the end, as waiting, and returns its entry. */
  public QueueEntry submit(Submission submission) {
    Job job = submission.job();
    Location output = new Location(job.output());
    QueueEntry entry = new QueueEntry(new Location(job.input()), RememberedSettings.DEFAULT);
    entry.setSettings(RememberedSettings.withoutOverwriteOrResume(job.settings()));
    entry.setFolder(output.parent().text());
    entry.setName(output.name());
    entry.resuming = job.settings().has(Options.RESUME);
    entry.submission = submission;
    entry.isSaved = false;
    if (closed) {
      failSubmission(entry, new CancelledException());
    } else {
      insert(entries.size(), List.of(entry));
      enqueue(List.of(entry), job.settings().has(Options.OVERWRITE) ? Set.of(entry) : Set.of());
    }
    return entry;
  }

  private static Optional<Submission> takeSubmission(QueueEntry entry) {
    Optional<Submission> taken = Optional.ofNullable(entry.submission);
    entry.submission = null;
    return taken;
  }

  private static void failSubmission(QueueEntry entry, Throwable failure) {
    takeSubmission(entry)
        .ifPresent(each -> each.ended().completeExceptionally(new CompletionException(failure)));
  }

  /** Runs an entry again, keeping whatever its last run finished. */
  public void retry(QueueEntry entry) {
    entry.resuming = true;
    enqueue(List.of(entry), entry.replacing ? Set.of(entry) : Set.of());
  }

  public void cancel(QueueEntry entry) {
    if (entry.state() == State.WAITING) {
      entry.resuming = false;
      entry.setState(State.READY);
      failSubmission(entry, new CancelledException());
    } else if (entry.state().isActive()) {
      entry.setState(State.STOPPING);
      requireNonNull(entry.run).cancel();
    }
  }

  /** Makes an entry that has ended ready again, so that its settings can be changed. */
  public void reopen(QueueEntry entry) {
    if (!entry.state().isQueued()) {
      entry.resuming = false;
      entry.replacing = false;
      reset(entry, State.READY);
    }
  }

  private static void reset(QueueEntry entry, State state) {
    entry.run = null;
    entry.counters = "";
    entry.seconds = OptionalDouble.empty();
    entry.setProblem(null);
    entry.setState(state);
  }

  /** Starts the first waiting entry, unless one is running or the queue is paused. */
  public void startNext() {
    if (active != null || closed) {
      return;
    }
    Optional<QueueEntry> next =
        entries.stream().filter(entry -> entry.state() == State.WAITING).findFirst();
    if (next.isEmpty()) {
      setPaused(false);
    } else if (!paused) {
      start(next.get());
    }
  }

  private void start(QueueEntry entry) {
    Runnable beforeRun = entry.submission == null ? () -> {} : entry.submission.beforeRun();
    RunningJob run = new RunningJob(entry.jobToRun(), beforeRun);
    entry.run = run;
    entry.setState(State.RUNNING);
    active = entry;
    listener.queueChanged();
    converter.call(
        run::perform,
        result -> {
          entry.counters = run.counters();
          entry.seconds = OptionalDouble.of(result.seconds());
          succeed(entry, new Submission.Result(result, run.notes()));
        },
        failure -> fail(entry, failure));
  }

  private void succeed(QueueEntry entry, Submission.Result result) {
    takeSubmission(entry).ifPresent(each -> each.ended().complete(result));
    entry.replacing = false;
    entry.setSettings(RememberedSettings.withoutOverwriteOrResume(entry.settings()));
    end(entry, State.DONE);
  }

  private void fail(QueueEntry entry, Throwable failure) {
    failSubmission(entry, failure);
    if (failure instanceof CancelledException) {
      end(entry, State.CANCELLED);
    } else {
      entry.setProblem(Problem.of(entry.title(), failure));
      end(entry, State.FAILED);
    }
  }

  private void end(QueueEntry entry, State state) {
    entry.setState(state);
    active = null;
    listener.queueChanged();
    startNext();
    if (state != State.CANCELLED && !closed) {
      listener.ended(entry);
    }
  }

  private List<QueueEntry> savedEntries() {
    return entries.stream().filter(entry -> entry.isSaved).toList();
  }

  private void listChanged() {
    saveSoon();
    listener.queueChanged();
  }

  /** Defers the work, so that a change to a thousand entries is announced and saved once. */
  private void saveSoon() {
    if (!savePending) {
      savePending = true;
      thread.execute(
          () -> {
            savePending = false;
            tellOutputsApart();
            listener.changesSettled();
            if (!closed) {
              store.write(savedEntries());
            }
          });
    }
  }

  /**
   * Saves the queue as it stands and stops the running conversion, which the next start resumes.
   * Completes when both are done.
   */
  public CompletableFuture<Void> close() {
    closed = true;
    store.write(savedEntries());
    entries.stream()
        .filter(entry -> entry.state() == State.WAITING)
        .forEach(entry -> failSubmission(entry, new CancelledException()));
    if (active == null) {
      return store.close();
    }
    int index = savedEntries().indexOf(active);
    RunningJob run = requireNonNull(active.run);
    run.cancel();
    return run.ended()
        .thenCompose(
            finished -> {
              if (finished && index >= 0) {
                store.amendToDone(index);
              }
              return store.close();
            });
  }
}
