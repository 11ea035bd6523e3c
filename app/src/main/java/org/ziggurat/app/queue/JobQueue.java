package org.ziggurat.app.queue;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.window.model.ConversionService;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.QueueItem.State;
import org.ziggurat.app.window.model.VerificationTask;
import org.ziggurat.error.CancelledException;
import org.ziggurat.progress.Progress;

/** The user's images in order. Those that are waiting are converted one after another. */
public final class JobQueue {
  private final ObservableList<QueueItem> items = FXCollections.observableArrayList();
  private final ObservableList<QueueItem> view = FXCollections.unmodifiableObservableList(items);
  private final BooleanProperty paused = new SimpleBooleanProperty();
  private final LongProperty revision = new SimpleLongProperty();
  private final ObjectProperty<@Nullable QueueItem> active = new SimpleObjectProperty<>();
  private final QueueStore store;
  private final Consumer<QueueItem> onEnded;
  private boolean savePending;
  private boolean closed;

  /**
   * Restores the queue that was left in a folder, without starting it.
   *
   * @param onEnded hears of each conversion that succeeds or fails
   */
  public JobQueue(Path dataFolder, Consumer<QueueItem> onEnded) {
    this.onEnded = onEnded;
    store = new QueueStore(dataFolder);
    insert(0, store.read());
    paused.subscribe((_, _) -> applyPause());
  }

  public ObservableList<QueueItem> items() {
    return view;
  }

  /** While it is set, the running conversion is held and no other starts. */
  public BooleanProperty pausedProperty() {
    return paused;
  }

  /** The item that is being converted, or null. */
  public ReadOnlyObjectProperty<@Nullable QueueItem> activeProperty() {
    return active;
  }

  /** Changes whenever the list does, or any item's state. */
  public ReadOnlyLongProperty revisionProperty() {
    return revision;
  }

  public List<QueueItem> inState(State state) {
    return items.stream().filter(item -> item.state() == state).toList();
  }

  public void insert(int index, List<QueueItem> added) {
    for (QueueItem item : added) {
      Stream.of(
              item.stateProperty(),
              item.settingsProperty(),
              item.folderProperty(),
              item.nameProperty())
          .forEach(property -> property.subscribe((_, _) -> changed()));
    }
    items.addAll(index, added);
    changed();
  }

  /** Takes items off the list, cancelling any that is running. No file is deleted. */
  public void remove(Collection<QueueItem> removed) {
    items.removeAll(Set.copyOf(removed));
    removed.forEach(this::cancel);
    removed.forEach(QueueItem::stopCheck);
    changed();
  }

  /** Moves an item towards the end, or with a negative distance towards the front. */
  public void move(QueueItem item, int distance) {
    List<QueueItem> order = new ArrayList<>(items);
    int to = Math.clamp((long) order.indexOf(item) + distance, 0, order.size() - 1);
    order.remove(item);
    order.add(to, item);
    items.setAll(order);
    changed();
  }

  /** Lines items up for conversion. Only the {@code replacing} may replace an existing output. */
  public void enqueue(List<QueueItem> lined, Set<QueueItem> replacing) {
    for (QueueItem item : lined) {
      if (!item.state().isQueued()) {
        item.setReplacing(replacing.contains(item));
        item.problemProperty().set(null);
        item.setRun(null);
        item.setState(State.WAITING);
      }
    }
    startNext();
  }

  /** Runs an item again, keeping whatever its last run finished. */
  public void retry(QueueItem item) {
    item.setResuming(true);
    enqueue(List.of(item), item.isReplacing() ? Set.of(item) : Set.of());
  }

  public void cancel(QueueItem item) {
    if (item.state() == State.WAITING) {
      item.setResuming(false);
      item.setState(State.READY);
    } else if (item.state().isActive()) {
      item.setState(State.STOPPING);
      runOf(item).cancel();
    }
  }

  /** Opens the settings of an item that has ended for change. */
  public void reopen(QueueItem item) {
    if (!item.state().isQueued()) {
      item.stopCheck();
      item.setResuming(false);
      item.setReplacing(false);
      item.problemProperty().set(null);
      item.setRun(null);
      item.setState(State.READY);
    }
  }

  /** Starts the first waiting item, unless one is running or the queue is paused. */
  public void startNext() {
    if (active.get() != null || closed) {
      return;
    }
    List<QueueItem> waiting = inState(State.WAITING);
    if (waiting.isEmpty()) {
      paused.set(false);
    } else if (!paused.get()) {
      start(waiting.getFirst());
    }
  }

  private void start(QueueItem item) {
    RunningJob run = new RunningJob(item.jobToRun());
    Consumer<Progress> report =
        progress -> {
          run.rates().add(progress);
          item.setProgress(progress);
        };
    ConversionService service = new ConversionService(run, report);
    service.setOnSucceeded(
        _ -> {
          report.accept(service.getValue());
          item.setReplacing(false);
          item.settingsProperty().set(RememberedSettings.withoutConsent(item.settings()));
          end(item, State.DONE);
        });
    service.setOnFailed(_ -> fail(item, service.getException()));
    item.setRun(run);
    item.setState(State.RUNNING);
    active.set(item);
    service.start();
  }

  private void fail(QueueItem item, Throwable failure) {
    if (failure instanceof CancelledException) {

      end(item, State.CANCELLED);
    } else {
      item.problemProperty().set(Problem.of(item.title(), failure));
      end(item, State.FAILED);
    }
  }

  private void end(QueueItem item, State state) {
    item.setState(state);
    active.set(null);
    startNext();
    if (state != State.CANCELLED && !closed) {
      onEnded.accept(item);
    }
  }

  private void applyPause() {
    QueueItem item = active.get();
    if (item == null) {
      startNext();
    } else if (item.state() != State.STOPPING) {
      runOf(item).setPaused(paused.get());
      item.setState(paused.get() ? State.PAUSED : State.RUNNING);
    }
  }

  private static RunningJob runOf(QueueItem item) {
    return requireNonNull(item.runProperty().get());
  }

  /** A change to a thousand items is announced and saved once. */
  private void changed() {
    if (!savePending) {
      savePending = true;
      Platform.runLater(
          () -> {
            savePending = false;
            revision.set(revision.get() + 1);
            if (!closed) {
              store.write(items);
            }
          });
    }
  }

  /**
   * Saves the queue as it stands and stops the running conversion, which the next start takes up
   * again. Completes when both are done.
   */
  public CompletableFuture<Void> close() {
    closed = true;
    store.write(items);
    CompletableFuture<Void> stopped = CompletableFuture.completedFuture(null);
    QueueItem running = active.get();
    if (running != null) {
      int index = items.indexOf(running);
      runOf(running).cancel();
      stopped =
          runOf(running)
              .ended()
              .thenAccept(
                  finished -> {
                    if (finished && index >= 0) {
                      store.amendToDone(index);
                    }
                  });
    }
    for (QueueItem item : items) {
      VerificationTask check = item.checkProperty().get();
      if (check != null) {
        check.cancel();
        stopped = CompletableFuture.allOf(stopped, check.ended());
      }
    }
    return stopped.thenCompose(_ -> store.close());
  }
}
