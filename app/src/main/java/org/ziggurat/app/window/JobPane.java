package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.app.window.model.JobSummary;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.viewer.Controls;

/** The right of the window once a job is queued: its progress, its counters and its outcome. */
final class JobPane extends VBox {
  private final MainModel model;
  private final Label status = Controls.label("", Styles.TITLE_4);
  private final Label timeLeft = Controls.label("", "hint");
  private final Label output = Controls.label("", "hint");
  private final ProgressBar overall = Widgets.bar("progress", "Overall progress");
  private final OutcomeBox outcome;
  private final VBox levels = Widgets.column("level-bars");
  private final RateChart chart = new RateChart();
  private final FactTable counters = new FactTable("counters");
  private final VBox details;
  private final ActionButtons buttons = new ActionButtons();
  private Subscription following = Subscription.EMPTY;

  JobPane(MainModel model) {
    this.model = model;
    outcome = new OutcomeBox(model.messages());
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
    model.selection().currentProperty().subscribe(this::follow);
  }

  private void follow(@Nullable QueueItem item) {
    following.unsubscribe();
    if (item != null) {
      following =
          Subscription.combine(
              item.progressProperty().subscribe((_, _) -> showProgress(item)),
              model.preview().viewer().loadingProperty().subscribe((_, _) -> showProgress(item)),
              model.queue().pausedProperty().subscribe((_, _) -> showState(item)),
              item.verdict().subscribe((_, _) -> showState(item)),
              item.observe(QueueEntry::state).subscribe(_ -> showState(item)));
    }
  }

  private void showState(QueueItem item) {
    if (item.isReady()) {
      return;
    }
    output.setText(item.entry().output().toString());
    outcome.show(item);
    buttons.show(model.completions().actions(item), !item.state().isQueued());
    showProgress(item);
  }

  private void showProgress(QueueItem item) {
    Progress progress = item.progressProperty().get();
    RunningJob run = item.entry().run().orElse(null);
    status.setText(JobSummary.status(item));
    boolean running = item.state() == State.RUNNING;
    timeLeft.setText(progress != null && running ? JobSummary.timeLeft(progress) : "");
    Controls.setShown(details, progress != null);
    overall.setProgress(
        item.state() == State.DONE ? 1 : progress == null ? 0 : progress.fraction());
    if (progress != null && run != null) {
      showLevels(progress.levels());
      chart.show(run.rates().samples(), progress);
      counters.show(JobSummary.facts(progress, model.preview().bytesRead()));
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
