package org.ziggurat.app.window;

import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.window.model.JobSummary;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.progress.Progress;
import org.ziggurat.viewer.Controls;

/** One item of the queue: its name, its state and its progress. */
final class QueueCell extends ListCell<QueueItem> {
  private final FontIcon icon = new FontIcon();
  private final StackPane badge = new StackPane(icon);
  private final Label title = Controls.label("", "name");
  private final Label status = Controls.label("", "hint");
  private final ProgressBar bar = Widgets.bar("item-progress", "Progress");
  private final HBox content;
  private final Tooltip path = new Tooltip();
  private Subscription following = Subscription.EMPTY;

  QueueCell() {
    title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    VBox text = Controls.growing(Widgets.column("lines", title, status, bar));
    text.setMinWidth(0);
    content = Widgets.row(badge, text);
    setPrefWidth(0);
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
  }

  @Override
  protected void updateItem(@Nullable QueueItem item, boolean empty) {
    super.updateItem(item, empty);
    following.unsubscribe();
    boolean blank = empty || item == null;
    setGraphic(blank ? null : content);
    setTooltip(blank ? null : path);
    setAccessibleText(null);
    if (item != null && !empty) {
      title.setText(item.title());
      path.setText(item.entry().input().toString());
      following =
          item.onChange(
                  () -> show(item), QueueEntry::state, QueueEntry::problem, QueueEntry::description)
              .and(item.progressProperty().subscribe((_, _) -> show(item)));
      show(item);
    }
  }

  private void show(QueueItem item) {
    status.setText(JobSummary.status(item));
    setAccessibleText(item.title() + ", " + status.getText());
    Progress progress = item.progressProperty().get();
    bar.setProgress(progress == null ? 0 : progress.fraction());
    Controls.setShown(bar, item.state().isActive());
    switch (item.state()) {
      case READY -> {
        boolean isTable = item.entry().problem().filter(Problem::isTable).isPresent();
        boolean opens = isTable || item.entry().problem().isEmpty();
        mark(
            isTable ? Feather.GRID : opens ? Feather.IMAGE : Feather.ALERT_TRIANGLE,
            opens ? "plain" : Widgets.style(Note.Tone.WARNING));
      }
      case WAITING -> mark(Feather.CLOCK, "plain");
      case RUNNING -> mark(Feather.PLAY_CIRCLE, Widgets.style(Note.Tone.INFO));
      case PAUSED -> mark(Feather.PAUSE_CIRCLE, Widgets.style(Note.Tone.INFO));
      case STOPPING, CANCELLED -> mark(Feather.SLASH, "plain");
      case DONE -> mark(Feather.CHECK_CIRCLE, Widgets.style(Note.Tone.SUCCESS));
      case FAILED -> mark(Feather.ALERT_CIRCLE, Widgets.style(Note.Tone.DANGER));
    }
  }

  private void mark(Ikon code, String tone) {
    if (!code.equals(icon.getIconCode())) {
      icon.setIconCode(code);
      badge.getStyleClass().setAll("badge", tone);
    }
  }
}
