package org.ziggurat.app.window;

import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.Action;
import org.ziggurat.app.window.model.Messages;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.viewer.Controls;

/** Shows the latest notice over the image, until it is dismissed or has been there a while. */
final class NoticeBar extends HBox {
  private static final Duration PLAIN = Duration.seconds(4);
  private static final Duration WITH_ACTIONS = Duration.seconds(20);

  private final Messages messages;
  private final PauseTransition timer = new PauseTransition();

  NoticeBar(Messages messages) {
    this.messages = messages;
    setId("notice");
    getStyleClass().addAll("notice", "row");
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane.setAlignment(this, Pos.TOP_CENTER);
    StackPane.setMargin(this, new Insets(124, 0, 0, 0));
    timer.setOnFinished(_ -> dismiss());
    messages.noticeProperty().subscribe(this::show);
  }

  private void show(Messages.@Nullable Notice notice) {
    timer.stop();
    getChildren().clear();
    setVisible(notice != null);
    if (notice == null) {
      return;
    }
    Note.Tone tone = notice.note().tone();
    Label text = Controls.paragraph(notice.note().text());
    text.setId("notice-text");
    text.setMaxWidth(380);
    getChildren().addAll(Widgets.badge(tone), text);
    for (Action action : notice.actions()) {
      Runnable effect =
          () -> {
            dismiss();
            action.effect().run();
          };
      getChildren().add(Widgets.link("notice-" + action.id(), action.label(), effect));
    }
    getChildren().add(Controls.iconButton("dismiss", Feather.X, "Dismiss", this::dismiss));
    if (tone != Note.Tone.DANGER) {
      timer.setDuration(notice.actions().isEmpty() ? PLAIN : WITH_ACTIONS);
      timer.playFromStart();
    }
  }

  private void dismiss() {
    messages.noticeProperty().set(null);
  }
}
