package org.ziggurat.app.window;

import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.window.model.BatchRow;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.progress.Progress;
import org.ziggurat.viewer.Controls;

/** The cell that says where an item stands, with an icon, and a bar while it is converted. */
final class StatusCell extends BatchCell {
  private final FontIcon icon = new FontIcon();
  private final StackPane badge = new StackPane(icon);
  private final ProgressBar bar = Widgets.bar("item-progress", "Progress");

  StatusCell() {
    super(BatchRow::status);
    bar.setPrefWidth(0);
    bar.setMinWidth(0);
    content.getChildren().addFirst(badge);
    content.getChildren().set(2, bar);
  }

  @Override
  void show(QueueItem item) {
    super.show(item);
    Progress progress = item.progressProperty().get();
    bar.setProgress(progress == null ? 0 : progress.fraction());
    Controls.setShown(bar, item.state().isActive());
    switch (item.verdict().getValue()) {
      case PENDING -> mark(Feather.SHIELD, Widgets.style(Note.Tone.INFO));
      case PASSED -> mark(Feather.SHIELD, Widgets.style(Note.Tone.SUCCESS));
      case FAILED -> mark(Feather.SHIELD_OFF, Widgets.style(Note.Tone.DANGER));
      case CANCELLED -> markState(item);
    }
  }

  private void markState(QueueItem item) {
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
    if (!code.equals(icon.getIconCode()) || !badge.getStyleClass().contains(tone)) {
      icon.setIconCode(code);
      badge.getStyleClass().setAll("badge", tone);
    }
  }
}
