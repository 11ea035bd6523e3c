package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.app.window.model.Action;
import org.ziggurat.app.window.model.JobSummary;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.viewer.Controls;

/** The right of the window once a job is queued: its progress, its counters and its outcome. */
final class JobPane extends VBox {
  private final MainModel workspace;
  private final Label status = Controls.label("", Styles.TITLE_4);
  private final Label timeLeft = Controls.label("", "hint");
  private final Label output = Controls.label("", "hint");
  private final ProgressBar overall = Widgets.bar("progress", "Overall progress");
  private final OutcomeBox outcome;
  private final VBox levels = Widgets.column("level-bars");
  private final RateChart chart = new RateChart();
  private final FactTable counters = new FactTable("counters");
  private final VBox details;
  private final FlowPane buttons = Controls.styled(new FlowPane(), "flow");
  private Subscription following = Subscription.EMPTY;

  JobPane(MainModel workspace) {
    this.workspace = workspace;
    outcome = new OutcomeBox(workspace.messages());
    status.setId("status");
    timeLeft.setId("time-left");
    timeLeft.setMinWidth(USE_PREF_SIZE);
    output.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    overall.getStyleClass().remove(Styles.SMALL);
    details =
        Widgets.column(
            "sections",
            Widgets.section("Levels", levels),
            Widgets.section("Speed", chart),
            counters);
    VBox header =
        Widgets.column("section", Widgets.row(status, Controls.gap(), timeLeft), overall, output);
    getChildren()
        .addAll(
            Widgets.scrolling(Widgets.column("page", header, outcome, details)),
            Widgets.column("footer", buttons));
    workspace.selection().currentProperty().subscribe(this::follow);
  }

  private void follow(@Nullable QueueItem item) {
    following.unsubscribe();
    if (item != null) {
      following =
          Subscription.combine(
              item.progressProperty().subscribe((_, _) -> showProgress(item)),
              workspace
                  .preview()
                  .viewer()
                  .loadingProperty()
                  .subscribe((_, _) -> showProgress(item)),
              workspace.queue().pausedProperty().subscribe((_, _) -> showState(item)),
              item.verdict().subscribe((_, _) -> showState(item)),
              item.stateProperty().subscribe(_ -> showState(item)));
    }
  }

  private void showState(QueueItem item) {
    if (item.state() == QueueItem.State.READY) {
      return;
    }
    output.setText(item.output().toString());
    outcome.show(item);
    showActions(workspace.outcomes().actions(item), !item.state().isQueued());
    showProgress(item);
  }

  /** The focus stays among the buttons, though they are replaced. */
  private void showActions(List<Action> actions, boolean stressFirst) {
    boolean focused = buttons.isFocusWithin();
    buttons.getChildren().setAll(actions.stream().map(Widgets::button).toList());
    if (!actions.isEmpty()) {
      Node first = buttons.getChildren().getFirst();
      if (stressFirst) {
        first.getStyleClass().add(Styles.ACCENT);
      }
      if (focused) {
        first.requestFocus();
      }
    }
  }

  private void showProgress(QueueItem item) {
    Progress progress = item.progressProperty().get();
    RunningJob run = item.runProperty().get();
    status.setText(JobSummary.status(item));
    boolean running = item.state() == QueueItem.State.RUNNING;
    timeLeft.setText(progress != null && running ? JobSummary.timeLeft(progress) : "");
    Controls.setShown(details, progress != null);
    overall.setProgress(
        item.state() == QueueItem.State.DONE ? 1 : progress == null ? 0 : progress.fraction());
    if (progress != null && run != null) {
      showLevels(progress.levels());
      chart.show(run.rates().samples(), progress);
      counters.show(JobSummary.facts(progress, workspace.preview().bytesRead()));
    }
  }

  private void showLevels(List<LevelProgress> progress) {
    if (levels.getChildren().size() != progress.size()) {
      levels
          .getChildren()
          .setAll(progress.stream().map(level -> new LevelBar(level.level())).toList());
    }
    for (int i = 0; i < progress.size(); i++) {
      ((LevelBar) levels.getChildren().get(i)).show(progress.get(i));
    }
  }

  private static final class LevelBar extends HBox {
    private final ProgressBar bar;
    private final Label chunks = Controls.label("", "hint", "chunks");

    LevelBar(int level) {
      bar = Widgets.bar("level-" + level, "Progress of level " + level);
      getStyleClass().add("row");
      getChildren().addAll(Controls.label(Integer.toString(level), "number"), bar, chunks);
    }

    void show(LevelProgress progress) {
      bar.setProgress(progress.fraction());
      chunks.setText(
          String.format(Locale.ROOT, "%,d / %,d", progress.chunksDone(), progress.chunks()));
    }
  }
}
