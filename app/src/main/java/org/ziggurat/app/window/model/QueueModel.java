package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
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
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;

/**
 * Mirrors a {@link JobQueue} in values that controls can bind to. Changes go through {@link #jobs}.
 */
public final class QueueModel implements JobQueue.Listener {
  private final JobQueue jobs;
  private final Consumer<QueueItem> onEnded;
  private final Map<QueueEntry, QueueItem> itemOfEntry = new HashMap<>();
  private final ObservableList<QueueItem> items = FXCollections.observableArrayList();
  private final ObservableList<QueueItem> view = FXCollections.unmodifiableObservableList(items);
  private final BooleanProperty paused = new SimpleBooleanProperty();
  private final LongProperty revision = new SimpleLongProperty();
  private final ObjectProperty<@Nullable QueueItem> active = new SimpleObjectProperty<>();

  /** {@code onEnded} hears of each conversion that succeeds or fails. */
  QueueModel(Path dataFolder, Consumer<QueueItem> onEnded) {
    this.onEnded = onEnded;
    jobs = new JobQueue(dataFolder, Platform::runLater);
    jobs.listen(this);
    queueChanged();
    items.forEach(item -> item.isSetUp = true);
    paused.subscribe((_, _) -> jobs.setPaused(paused.get()));
    ProgressPoller.whileTrue(
        active.map(_ -> true).orElse(false),
        () -> Optional.ofNullable(active.get()).ifPresent(QueueItem::pollProgress));
  }

  public JobQueue jobs() {
    return jobs;
  }

  public ObservableList<QueueItem> items() {
    return view;
  }

  public List<QueueItem> inState(State state) {
    return items.stream().filter(item -> item.state() == state).toList();
  }

  public BooleanProperty pausedProperty() {
    return paused;
  }

  /** The item that is being converted, or null. */
  ReadOnlyObjectProperty<@Nullable QueueItem> activeProperty() {
    return active;
  }

  /** Changes after the list does, or any item's state, settings or verdict. */
  public ReadOnlyLongProperty revisionProperty() {
    return revision;
  }

  public void remove(List<QueueItem> removed) {
    jobs.remove(removed.stream().map(QueueItem::entry).toList());
    removed.forEach(QueueItem::stopVerifying);
  }

  QueueItem itemOf(QueueEntry entry) {
    return itemOfEntry.computeIfAbsent(entry, _ -> new QueueItem(entry, this::changesSettled));
  }

  @Override
  public void queueChanged() {
    List<QueueItem> now = jobs.entries().stream().map(this::itemOf).toList();
    active.set(jobs.active().map(this::itemOf).orElse(null));
    itemOfEntry.keySet().retainAll(new HashSet<>(jobs.entries()));
    // Removing first tells the selection where in the list its items were.
    items.retainAll(new HashSet<>(now));
    if (!items.equals(now)) {
      items.setAll(now);
    }
    paused.set(jobs.isPaused());
  }

  @Override
  public void changesSettled() {
    revision.set(revision.get() + 1);
  }

  @Override
  public void ended(QueueEntry entry) {
    onEnded.accept(itemOf(entry));
  }

  /** Also stops any verification. Completes when all work has stopped and the queue is saved. */
  CompletableFuture<Void> close() {
    CompletableFuture<Void> stopped = jobs.close();
    for (VerificationTask task :
        items.stream().flatMap(item -> item.verification().stream()).toList()) {
      task.cancel();
      stopped = CompletableFuture.allOf(stopped, task.ended());
    }
    return stopped;
  }
}
