package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.window.model.Messages;
import org.ziggurat.app.window.model.Prompt;
import org.ziggurat.viewer.Controls;

/** Shows the open prompt over the window, which is dimmed and disabled meanwhile. */
final class PromptSheet extends StackPane {
  private final Messages messages;
  private final Node page;
  private @Nullable Node focusBefore;

  PromptSheet(Messages messages, Node page) {
    this.messages = messages;
    this.page = page;
    getStyleClass().add("scrim");
    messages.promptProperty().subscribe(this::show);
  }

  private void show(@Nullable Prompt prompt) {
    if (prompt != null && !isVisible() && getScene() != null) {
      focusBefore = getScene().getFocusOwner();
    }
    getChildren().clear();
    setVisible(prompt != null);
    page.setDisable(prompt != null);
    if (prompt != null) {
      fill(prompt);
    } else if (focusBefore != null) {
      focusBefore.requestFocus();
      focusBefore = null;
    }
  }

  private void fill(Prompt prompt) {
    Label title = Controls.paragraph(prompt.title(), Styles.TITLE_4);
    title.setId("prompt-title");
    VBox sheet = Widgets.column("card", title, Controls.paragraph(prompt.text()));
    Controls.named("prompt", prompt.title() + " " + prompt.text(), sheet);
    sheet.setAccessibleRole(AccessibleRole.DIALOG);
    sheet.setMaxHeight(USE_PREF_SIZE);
    List<Button> buttons =
        prompt.answers().stream()
            .map(
                answer ->
                    Controls.button(
                        "answer-" + answer.id(), answer.label(), () -> messages.answer(answer)))
            .toList();
    buttons.getFirst().setCancelButton(true);
    Node focus = buttons.getFirst();
    if (prompt.dangerous()) {
      buttons.getLast().getStyleClass().add(Styles.DANGER);
    } else if (prompt.details().isEmpty()) {
      buttons.getLast().setDefaultButton(true);
      focus = buttons.getLast();
    } else {
      sheet.getStyleClass().add("wide");
      sheet.getChildren().add(details(prompt));
    }
    if (prompt.entry().isPresent()) {
      TextField entry = Controls.named("prompt-entry", prompt.title(), new TextField());
      entry.textProperty().bindBidirectional(prompt.entry().get());
      buttons.getLast().disableProperty().bind(entry.textProperty().map(String::isBlank));
      sheet.getChildren().add(entry);
      focus = entry;
    }
    prompt.options().stream().map(OptionRow::new).forEach(sheet.getChildren()::add);
    HBox row = Widgets.row(Controls.gap());
    row.getChildren().addAll(buttons);
    sheet.getChildren().add(row);
    getChildren().add(sheet);
    focus.requestFocus();
  }

  private static TextArea details(Prompt prompt) {
    TextArea area =
        Controls.named("prompt-details", prompt.title(), new TextArea(prompt.details()));
    area.setEditable(false);
    area.setPrefRowCount(16);
    if (prompt.title().equals(Prompt.LOG)) {
      area.heightProperty()
          .subscribe((_, _) -> Platform.runLater(() -> area.setScrollTop(Double.MAX_VALUE)));
    }
    return area;
  }
}
