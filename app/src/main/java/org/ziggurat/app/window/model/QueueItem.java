package org.ziggurat.app.window.model;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;

/**
 * A {@link QueueEntry} as values that controls can bind to, with what only the window knows of it.
 */
public final class QueueItem {
  private final QueueEntry entry;
  private final LongProperty revision = new SimpleLongProperty();
  private final ObjectProperty<@Nullable Progress> progress = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable VerificationTask> verification =
      new SimpleObjectProperty<>();
  private final BooleanProperty looseFolder = new SimpleBooleanProperty();

  QueueItem(QueueEntry entry) {
    this.entry = entry;
    entry.listen(this::entryChanged);
  }

  private void entryChanged() {
    if (state() != State.DONE) {
      stopVerifying();
    }
    pollProgress();
    revision.set(revision.get() + 1);
  }

  public QueueEntry entry() {
    return entry;
  }

  /** Follows one of the entry's values, such as {@code QueueEntry::state}. */
  public <T> ObservableValue<T> observe(Function<QueueEntry, T> value) {
    return revision.map(_ -> value.apply(entry));
  }

  /** Runs an action whenever any of some values of the entry changes. */
  @SafeVarargs
  public final Subscription onChange(Runnable action, Function<QueueEntry, ?>... values) {
    Subscription all = Subscription.EMPTY;
    for (Function<QueueEntry, ?> value : values) {
      all = all.and(observe(value).subscribe((_, _) -> action.run()));
    }
    return all;
  }

  public String title() {
    return entry.title();
  }

  public State state() {
    return entry.state();
  }

  /** Whether its settings can be changed. */
  public boolean isReady() {
    return state() == State.READY;
  }

  public Settings settings() {
    return entry.settings();
  }

  /** Whether the input is a folder whose files might be separate images. */
  public BooleanProperty looseFolderProperty() {
    return looseFolder;
  }

  /** The counters of the latest attempt to convert it, or null. */
  public ReadOnlyObjectProperty<@Nullable Progress> progressProperty() {
    return progress;
  }

  void pollProgress() {
    progress.set(entry.run().flatMap(RunningJob::poll).orElse(null));
  }

  /** The latest verification of its output. */
  public Optional<VerificationTask> verification() {
    return Optional.ofNullable(verification.get());
  }

  /** How that verification stands. None counts as a cancelled one. */
  public ObservableValue<VerificationTask.Verdict> verdict() {
    return verification
        .flatMap(each -> each == null ? null : each.verdictProperty())
        .orElse(VerificationTask.Verdict.CANCELLED);
  }

  /** Starts to compare the output with the source. */
  void verify() {
    stopVerifying();
    verification.set(new VerificationTask(entry.job(), title()));
  }

  void stopVerifying() {
    verification().ifPresent(VerificationTask::cancel);
    verification.set(null);
  }
}
