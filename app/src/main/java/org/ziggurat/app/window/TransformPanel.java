package org.ziggurat.app.window;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.app.window.model.SettingsForm;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The transforms' options, in the order in which they are applied. */
final class TransformPanel extends VBox {
  private final List<OptionField> fields;

  TransformPanel(SettingsForm form) {
    fields =
        form.fields(Option.Group.SOURCE).stream()
            .filter(field -> Options.transforms().contains(field.option()))
            .toList();
    getStyleClass().add("sections");

    VBox deskew = section("Deskew a light-sheet stack", Options.DESKEW, Options.COVERSLIP);
    deskew
        .getChildren()
        .add(
            1,
            new DeskewDiagram(
                field(Options.DESKEW).textProperty(), field(Options.STEP_IS).textProperty()));
    getChildren()
        .addAll(
            deskew,
            section("Then turn and resize", Options.ROTATE, Options.ISOTROPIC),
            section("Then any matrix", Options.AFFINE, Options.OUTPUT_SHAPE),
            section("Between voxels", Options.INTERPOLATION, Options.INTERPOLATION),
            section("Last, flatten z", Options.PROJECT, Options.PROJECT),
            Controls.button(
                "reset-transform",
                "Undo the transform",
                () -> fields.forEach(field -> field.textProperty().set(""))));
  }

  private VBox section(String heading, Option<?> first, Option<?> last) {
    Node[] rows =
        fields.subList(fields.indexOf(field(first)), fields.indexOf(field(last)) + 1).stream()
            .map(OptionRow::new)
            .toArray(Node[]::new);
    return Controls.styled(Widgets.section(heading, rows), "options");
  }

  private OptionField field(Option<?> option) {
    return fields.stream().filter(field -> field.option().equals(option)).findFirst().orElseThrow();
  }
}
