package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.app.window.model.Action;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.viewer.Controls;

/** Small pieces that several panes are made of. */
final class Widgets {
  private Widgets() {}

  static Label heading(String text) {
    return Controls.label(text, "heading");
  }

  static VBox section(String heading, Node... content) {
    VBox section = column("section", content);
    section.getChildren().addFirst(heading(heading));
    return section;
  }

  static VBox column(String style, Node... content) {
    return Controls.styled(new VBox(content), style);
  }

  static HBox row(Node... content) {
    return Controls.styled(new HBox(content), "row");
  }

  static ScrollPane scrolling(Node content) {
    ScrollPane pane = Controls.growing(new ScrollPane(content));
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    pane.sceneProperty()
        .flatMap(Scene::focusOwnerProperty)
        .subscribe(focused -> scrollTo(pane, focused));
    return pane;
  }

  /** A scroll pane does not follow the focus when a program moves it. */
  private static void scrollTo(ScrollPane pane, @Nullable Node focused) {
    Node content = pane.getContent();
    double hidden = content.getLayoutBounds().getHeight() - pane.getViewportBounds().getHeight();
    boolean inside =
        Stream.iterate(focused, Objects::nonNull, Node::getParent).anyMatch(content::equals);
    if (focused != null && inside && hidden > 0) {
      Bounds bounds = content.sceneToLocal(focused.localToScene(focused.getLayoutBounds()));
      double least = bounds.getMaxY() + 8 - pane.getViewportBounds().getHeight();
      pane.setVvalue(
          Math.min(Math.max(pane.getVvalue() * hidden, least), bounds.getMinY() - 8) / hidden);
    }
  }

  /** A paragraph that follows some text, and takes no room while that is empty. */
  static Label sentence(String id, ObservableValue<String> text, String... styles) {
    Label label = Controls.paragraph("", styles);
    label.setId(id);
    label.textProperty().bind(text);
    return Controls.shownWhen(label.textProperty().isNotEmpty(), label);
  }

  static Button button(Action action, String... styles) {
    return Controls.button(action.id(), action.label(), action.effect(), styles);
  }

  static Button link(String id, String text, Runnable action) {
    return Controls.button(id, text, action, Styles.FLAT, "link");
  }

  /** A tinted box with an icon, around a sentence and whatever goes with it. */
  static HBox callout(Note.Tone tone, Node... content) {
    HBox box = new HBox(new FontIcon(icon(tone)), Controls.growing(column("content", content)));
    return Controls.styled(box, "callout", style(tone));
  }

  static VBox notes(ObservableValue<List<Note>> notes) {
    VBox box = column("section");
    notes.subscribe(
        list -> {
          box.getChildren()
              .setAll(
                  list.stream()
                      .map(note -> callout(note.tone(), Controls.paragraph(note.text())))
                      .toList());
          Controls.setShown(box, !list.isEmpty());
        });
    return box;
  }

  static Node badge(Note.Tone tone) {
    return Controls.styled(new StackPane(new FontIcon(icon(tone))), "badge", style(tone));
  }

  static String style(Note.Tone tone) {
    return "tone-" + tone.name().toLowerCase(Locale.ROOT);
  }

  private static Ikon icon(Note.Tone tone) {
    return switch (tone) {
      case INFO -> Feather.INFO;
      case SUCCESS -> Feather.CHECK_CIRCLE;
      case WARNING -> Feather.ALERT_TRIANGLE;
      case DANGER -> Feather.ALERT_CIRCLE;
    };
  }

  static ProgressBar bar(String id, String accessibleText) {
    ProgressBar bar = Controls.named(id, accessibleText, new ProgressBar(0));
    HBox.setHgrow(bar, Priority.ALWAYS);
    bar.setMaxWidth(Double.MAX_VALUE);
    return Controls.styled(bar, Styles.SMALL);
  }
}
