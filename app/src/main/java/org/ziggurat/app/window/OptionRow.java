package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Option;
import org.ziggurat.viewer.Controls;

/** One option's control, under its label and above its error or a hint. */
final class OptionRow extends VBox {
  private final BooleanProperty inUse = new SimpleBooleanProperty();

  /** With the plain control that suits the option, and its help as the hint. */
  OptionRow(OptionField field) {
    this(field, FieldControls.plain(field), field.option().help());
  }

  OptionRow(OptionField field, Node control, String hint) {
    getStyleClass().add("option");
    Option<?> option = field.option();
    setId("row-" + option.name());
    if (option.arity() != Option.Arity.FLAG) {
      Label name = Controls.label(field.label(), "option-label");
      name.setLabelFor(control);
      getChildren().add(name);
    }
    control.setAccessibleHelp(hint);
    getChildren()
        .addAll(
            control,
            Widgets.sentence(
                "error-" + option.name(), field.errorProperty(), "hint", Styles.DANGER));
    if (!hint.isEmpty()) {
      getChildren()
          .add(
              Controls.shownWhen(
                  field.errorProperty().isEmpty(), Controls.paragraph(hint, "hint")));
    }
  }

  /** Whether it has a value, or needs one, and so must not be hidden or folded away. */
  BooleanProperty inUseProperty() {
    return inUse;
  }
}
