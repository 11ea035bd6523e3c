package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.IndexRange;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.Action;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.viewer.Controls;

/** Makes the pattern of a folder's names from one file's name, by marking what each part means. */
final class PatternEditor extends VBox {
  private static final List<Part> PARTS =
      List.of(
          new Part("Slice", "{z}"),
          new Part("Channel", "{c}"),
          new Part("Time", "{t}"),
          new Part("Image or tile", "{s}"),
          new Part("Well", "{well}"),
          new Part("Field", "{field}"),
          new Part("Anything", "*"));

  private final TextField text;

  /** The field forgets its selection as the focus moves to a button. */
  private IndexRange selection = new IndexRange(0, 0);

  private record Part(String meaning, String mark) {}

  PatternEditor(OptionField field, ObservableValue<InputTraits> traits) {
    text = FieldControls.line(field);
    text.setPromptText("Worked out from the names");
    text.selectionProperty().subscribe(now -> selection = text.isFocused() ? now : selection);
    FlowPane buttons = Controls.styled(new FlowPane(), "flow", "tight");
    for (Part part : PARTS) {
      Button button = Widgets.button(new Action(part.meaning(), () -> mark(part)), Styles.SMALL);
      button.setId("mark-" + button.getId());
      button.setAccessibleText("Mark the selection as: " + part.meaning());
      buttons.getChildren().add(button);
    }
    Runnable start =
        () -> {
          traits.getValue().fileInFolder().ifPresent(text::setText);
          text.requestFocus();
        };
    getStyleClass().add("option");
    getChildren()
        .addAll(
            text,
            Controls.shownWhen(
                text.textProperty().isEmpty(),
                Widgets.link("start-pattern", "Start from one file's name", start)),
            Controls.shownWhen(text.textProperty().isNotEmpty(), buttons));
  }

  private void mark(Part part) {
    int start = Math.min(selection.getStart(), text.getLength());
    text.replaceText(start, Math.min(selection.getEnd(), text.getLength()), part.mark());
    text.requestFocus();
    text.positionCaret(start + part.mark().length());
  }
}
