package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import javafx.collections.FXCollections;
import javafx.scene.TraversalDirection;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The control for any one option, with its help and its error. */
final class OptionRow extends VBox {
  private final OptionField field;

  OptionRow(OptionField field) {
    this.field = field;
    getStyleClass().add("option");
    Option<?> option = field.option();
    Control control =
        switch (option.arity()) {
          case FLAG -> checkBox();
          case ONE ->
              option == Options.S3_ENDPOINT
                  ? server()
                  : option.choices().isEmpty() ? bound(new TextField()) : comboBox();
          case MANY -> lines();
        };
    Controls.named("option-" + option.name(), field.label(), control);
    control.setAccessibleHelp(option.help());
    field
        .errorProperty()
        .subscribe(error -> control.pseudoClassStateChanged(Styles.STATE_DANGER, !error.isEmpty()));
    Label flag = Controls.label(option.toString(), "flag");
    if (option.arity() == Option.Arity.FLAG) {
      getChildren().add(Widgets.row(control, Controls.gap(), flag));
    } else {
      Label name = new Label(field.label());
      name.setLabelFor(control);
      control.setMaxWidth(Double.MAX_VALUE);
      getChildren().addAll(Widgets.row(name, Controls.gap(), flag), control);
    }
    getChildren()
        .addAll(
            Widgets.sentence(
                "error-" + option.name(), field.errorProperty(), "hint", Styles.DANGER),
            Controls.shownWhen(
                field.errorProperty().isEmpty(), Controls.paragraph(option.help(), "hint")));
  }

  private CheckBox checkBox() {
    CheckBox box = new CheckBox(field.label());
    field.textProperty().subscribe(text -> box.setSelected(!text.isEmpty()));
    box.setOnAction(_ -> field.textProperty().set(box.isSelected() ? "true" : ""));
    return box;
  }

  /** Editable, since a choice may take a suffix, as a codec takes its level. */
  private ComboBox<String> comboBox() {
    ComboBox<String> box =
        new ComboBox<>(FXCollections.observableArrayList(field.option().choices()));
    box.setEditable(true);
    box.setPromptText("automatic");
    box.getEditor().setAccessibleText(field.label());
    box.getEditor().textProperty().bindBidirectional(field.textProperty());
    // The skin writes the value over the editor's text, so the two must agree.
    field
        .textProperty()
        .subscribe(
            text -> {
              if (!box.isFocused() && !box.isShowing()) {
                box.setValue(text);
              }
            });
    return box;
  }

  /** Commits on Enter or on losing focus, so that no signed request goes to a half-typed host. */
  private TextField server() {
    TextField input = new TextField();
    TextFormatter<String> formatter = new TextFormatter<>(TextFormatter.IDENTITY_STRING_CONVERTER);
    formatter.valueProperty().bindBidirectional(field.textProperty());
    input.setTextFormatter(formatter);
    input.setPromptText(field.option().placeholder());
    input.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            input.commitValue();
          }
        });
    return input;
  }

  private TextArea lines() {
    TextArea area = bound(new TextArea());
    area.setPromptText(field.option().placeholder() + ", one on each line");
    area.setPrefRowCount(2);
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.TAB) {
            area.requestFocusTraversal(
                event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            event.consume();
          }
        });
    return area;
  }

  private <T extends TextInputControl> T bound(T input) {
    input.setPromptText(field.option().placeholder());
    input.textProperty().bindBidirectional(field.textProperty());
    return input;
  }
}
