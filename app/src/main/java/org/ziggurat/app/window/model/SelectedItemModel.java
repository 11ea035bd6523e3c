package org.ziggurat.app.window.model;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.data.WindowWording;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.window.model.OpenInput.PlanResult;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Dataset;

/** What is known of the selected item: its images, its plan, its result, or why it won't open. */
public final class SelectedItemModel {
  private final ObjectProperty<@Nullable Dataset> source = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Dataset> result = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable PlanResult> planResult = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Problem> problem = new SimpleObjectProperty<>();
  private final ObjectProperty<Optional<String>> fileInFolder =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty refusal = new SimpleStringProperty("");
  private final Supplier<CompletableFuture<Void>> readersClosed;
  private CompletableFuture<Void> closed = CompletableFuture.completedFuture(null);
  private Subscription following = Subscription.EMPTY;
  private @Nullable QueueItem item;
  private @Nullable OpenInput open;

  /** {@code readersClosed} is called after the datasets have been cleared from the properties. */
  SelectedItemModel(Supplier<CompletableFuture<Void>> readersClosed) {
    this.readersClosed = readersClosed;
  }

  /** The whole input with the user's corrections; null until it has opened. */
  ReadOnlyObjectProperty<@Nullable Dataset> sourceProperty() {
    return source;
  }

  /** Why the input cannot be opened, or null. */
  public ReadOnlyObjectProperty<@Nullable Problem> problemProperty() {
    return problem;
  }

  /** Why the settings cannot be used on this input, or empty. */
  public ReadOnlyStringProperty refusalProperty() {
    return refusal;
  }

  ReadOnlyObjectProperty<@Nullable PlanResult> planResultProperty() {
    return planResult;
  }

  ReadOnlyObjectProperty<@Nullable Dataset> resultProperty() {
    return result;
  }

  /** The name of one of the input's files, if it is a folder. */
  ReadOnlyObjectProperty<Optional<String>> fileInFolderProperty() {
    return fileInFolder;
  }

  Optional<OpenInput.Planned> planned() {
    return Optional.ofNullable(planResult.get()).flatMap(PlanResult::planned);
  }

  /** Closes what was open, and opens an item's input. */
  void follow(@Nullable QueueItem next) {
    following.unsubscribe();
    OpenInput before = open;
    item = next;
    open = null;
    result.set(null);
    source.set(null);
    planResult.set(null);
    problem.set(null);
    refusal.set("");
    fileInFolder.set(Optional.empty());
    if (before != null) {
      closed = CompletableFuture.allOf(closed, before.close());
    }
    if (next != null) {
      OpenInput opened = new OpenInput(next.entry().input().text(), readersClosed);
      open = opened;
      opened.open(next.settings(), ifStill(opened, source::set));
      opened.findFileName(ifStill(opened, name -> fileInFolder.set(Optional.of(name))));
      following =
          Subscription.combine(
              next.onChange(
                  this::replan,
                  QueueEntry::settings,
                  QueueEntry::folder,
                  QueueEntry::name,
                  QueueEntry::stem),
              next.onChange(() -> stateChanged(next), QueueEntry::state));
      replan();
    }
  }

  /** Opens the selected item's output, unless that is open already. */
  void openResult(Consumer<Throwable> onFailure) {
    if (item != null && open != null && result.get() == null) {
      open.openResult(item.entry().job(), ifStill(open, result::set), ifStill(open, onFailure));
    }
  }

  /** Completes when the items that were selected before have freed their files and memory. */
  CompletableFuture<Void> closed() {
    return closed;
  }

  void replan() {
    QueueItem planned = item;
    if (planned == null || open == null) {
      return;
    }
    try {
      Job job = planned.entry().job();
      open.plan(job, next -> accept(planned, job, next), failure -> fail(planned, failure));
    } catch (SettingsException e) {
      refusal.set(WindowWording.of(String.valueOf(e.getMessage())));
    }
  }

  private void stateChanged(QueueItem changed) {
    if (changed.isReady()) {
      if (result.get() == null) {
        replan();
      } else {
        follow(changed);
      }
    }
  }

  private void accept(QueueItem planned, Job job, PlanResult next) {
    setProblem(planned, null);
    source.set(next.whole());
    refusal.set(next.refusal());
    planResult.set(next);
    OpenInput.Planned plan = next.planned().orElse(null);
    if (open != null && plan != null && plan.size().isEmpty() && planned.isReady()) {
      open.estimate(
          job,
          plan,
          sized ->
              planResult.set(new PlanResult(next.stored(), next.whole(), Optional.of(sized), "")));
    }
  }

  private void fail(QueueItem planned, Throwable failure) {
    source.set(null);
    planResult.set(null);
    refusal.set("");
    setProblem(planned, Problem.of(planned.title(), failure));
  }

  private void setProblem(QueueItem of, @Nullable Problem value) {
    problem.set(value);
    if (of.isReady()) {
      of.entry().setProblem(value);
    }
  }

  private <T> Consumer<T> ifStill(OpenInput asked, Consumer<T> action) {
    return value -> {
      if (asked.equals(open)) {
        action.accept(value);
      }
    };
  }
}
