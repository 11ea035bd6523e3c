package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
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
import org.ziggurat.OutputReceipt;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.image.Location;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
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
  private final ObjectProperty<List<OutputReceipt>> receipts =
      new SimpleObjectProperty<>(List.of());
  private final ObservableValue<VerificationTask.Verdict> verdict =
      verification
          .flatMap(each -> each == null ? null : each.verdictProperty())
          .orElse(VerificationTask.Verdict.CANCELLED);
  private State lastState;

  /** Whether the user has chosen its output's settings, which Convert All then asks about. */
  boolean isSetUp;

  /** {@code onNews} hears of what the queue does not know: its receipts, and each verdict. */
  QueueItem(QueueEntry entry, Runnable onNews) {
    this.entry = entry;
    lastState = entry.state();
    entry.listen(this::entryChanged);
    verdict.subscribe((_, _) -> onNews.run());
    receipts.subscribe((_, _) -> onNews.run());
  }

  private void entryChanged() {
    if (state() != lastState) {
      lastState = state();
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
    return verdict;
  }

  /** What the input records of its making, if it is itself an output of Ziggurat's. */
  public ObjectProperty<List<OutputReceipt>> receiptsProperty() {
    return receipts;
  }

  /** Whether it is an earlier output, which has been opened and not yet converted in its turn. */
  public boolean isOpenedOutput() {
    return isReady() && !receipts.get().isEmpty();
  }

  /** Whether it is a table, which is saved by itself and not through the queue. */
  boolean isTable() {
    return entry.problem().filter(Problem::isTable).isPresent();
  }

  boolean isVerifiable() {
    return state() == State.DONE || isOpenedOutput();
  }

  /** Runs an action after any change to what is known of it. */
  public Subscription onAnyChange(Runnable action) {
    return Stream.of(
            revision,
            progress,
            receipts,
            verdict,
            verification.flatMap(each -> each == null ? null : each.fractionProperty()))
        .map(value -> value.subscribe((_, _) -> action.run()))
        .reduce(Subscription.EMPTY, Subscription::and);
  }

  /** Starts to compare a result with its source, or an opened output with its receipt. */
  void verify() {
    if (state() == State.DONE) {
      verify(Optional.of(entry.input()), entry.output(), settings());
    } else {
      verify(Optional.empty(), entry.input(), settings().only(Options.access()::contains));
    }
  }

  /** Starts to compare an opened output with the source that the user has named. */
  void verifyAgainst(Location source) {
    verify(Optional.of(source), entry.input(), settings().only(Options.access()::contains));
  }

  private void verify(Optional<Location> source, Location output, Settings settings) {
    stopVerifying();
    verification.set(new VerificationTask(source, output, settings));
  }

  void stopVerifying() {
    verification().ifPresent(VerificationTask::cancel);
    verification.set(null);
  }
}
