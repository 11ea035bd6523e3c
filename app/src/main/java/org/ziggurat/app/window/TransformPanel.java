package org.ziggurat.app.window;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.app.window.model.SettingsForm;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The transforms' options, in the order in which they are applied. */
public final class TransformPanel extends VBox {
  private final List<OptionField> fields;
  private final Function<OptionField, Node> rows;

  /** {@code rows} makes the control for one option. */
  public TransformPanel(SettingsForm form, Function<OptionField, Node> rows) {
    this.rows = rows;
    fields =
        form.fields(Option.Group.SOURCE).stream()
            .filter(field -> Options.transforms().contains(field.option()))
            .toList();
    getStyleClass().add("sections");
    getStylesheets()
        .add(requireNonNull(TransformPanel.class.getResource("transform.css")).toExternalForm());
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
            Controls.button(
                "reset-transform",
                "Undo the transform",
                () -> fields.forEach(field -> field.textProperty().set(""))));
  }

  private VBox section(String heading, Option<?> first, Option<?> last) {
    VBox section =
        Controls.styled(new VBox(Controls.label(heading, "heading")), "section", "options");
    fields
        .subList(fields.indexOf(field(first)), fields.indexOf(field(last)) + 1)
        .forEach(field -> section.getChildren().add(rows.apply(field)));
    return section;
  }

  private OptionField field(Option<?> option) {
    return fields.stream().filter(field -> field.option().equals(option)).findFirst().orElseThrow();
  }
}
