package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.DesktopServices;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The simple controls for an option's field. */
final class FieldControls {
  private FieldControls() {}

  /** A tick box for a flag, and else a line of text. */
  static Node plain(OptionField field) {
    Option<?> option = field.option();
    Control control =
        option.arity() == Option.Arity.FLAG
            ? checkBox(field)
            : Options.access().contains(option) ? committed(field) : line(field);
    return Controls.named("option-" + option.name(), field.label(), control);
  }

  private static CheckBox checkBox(OptionField field) {
    CheckBox box = new CheckBox(field.label());
    field.showIn(text -> box.setSelected(!text.isEmpty()));
    box.setOnAction(_ -> field.enter(box.isSelected() ? "true" : ""));
    return box;
  }

  static TextField line(OptionField field) {
    TextField input = new TextField();
    input.textProperty().bindBidirectional(field.textProperty());
    return Controls.named("option-" + field.option().name(), field.label(), input);
  }

  /** Commits on Enter or on losing focus, so that no signed request goes to a half-typed place. */
  private static TextField committed(OptionField field) {
    TextField input = new TextField();
    TextFormatter<String> formatter = new TextFormatter<>(TextFormatter.IDENTITY_STRING_CONVERTER);
    formatter.valueProperty().bindBidirectional(field.textProperty());
    input.setTextFormatter(formatter);
    input.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            input.commitValue();
          }
        });
    return input;
  }

  /** A value on each line. Tab leaves it, as it does any other control. */
  static TextArea lines(OptionField field, String example) {
    TextArea area =
        Controls.named("option-" + field.option().name(), field.label(), new TextArea());
    area.textProperty().bindBidirectional(field.textProperty());
    area.setPromptText(example);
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

  /**
   * The name of a file, with buttons to choose it and to do without.
   *
   * @param describe words for the field's text where that is no file
   */
  static Node file(OptionField field, DesktopServices desktop, Map<String, String> describe) {
    String name = field.option().name();
    Label shown = Controls.growing(Controls.label("", "file-name"));
    shown.setId("option-" + name);
    field
        .textProperty()
        .subscribe(
            text ->
                shown.setText(
                    describe.containsKey(text)
                        ? describe.get(text)
                        : String.valueOf(Path.of(text).getFileName())));
    Button choose =
        Controls.button(
            "choose-" + name,
            "Choose…",
            () ->
                desktop.chooseFiles(field.label()).stream()
                    .findFirst()
                    .map(Path::toString)
                    .ifPresent(field::enter),
            Styles.SMALL);
    choose.setAccessibleText("Choose a file for " + field.label());
    Button remove =
        Controls.iconButton(
            "remove-" + name, Feather.X, "Remove " + field.label(), () -> field.enter(""));
    return Widgets.row(
        shown, choose, Controls.shownWhen(field.textProperty().isNotEmpty(), remove));
  }
}
