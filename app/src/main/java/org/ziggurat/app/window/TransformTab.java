package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Microscope;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.app.window.model.SettingsForm;
import org.ziggurat.image.Axis;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.TypedNumber;

/** The tab of the transforms, in the order in which they are applied. */
final class TransformTab {
  private TransformTab() {}

  static Node of(MainModel model, SettingRows rows) {
    SettingsForm form = model.form();
    ObservableValue<Boolean> isStack = rows.traits().map(InputTraits::isStack);
    return Widgets.column(
        "page",
        deskew(model, rows),
        rows.add(
            Options.ROTATE,
            InputTraits::isOpen,
            field ->
                NumberBoxes.withDefaults(
                        field,
                        NumberBoxes.Rule.ANY,
                        List.of("Clockwise, in °", "About Y, in °", "About X, in °"),
                        List.of("0", "0", "0"))
                    .showBox(1, isStack)
                    .showBox(2, isStack),
            ""),
        rows.add(Options.FLIP, InputTraits::isOpen, field -> flips(field, isStack), ""),
        rows.add(
            Options.SCALE,
            InputTraits::isOpen,
            field ->
                NumberBoxes.withDefaults(
                        field,
                        NumberBoxes.Rule.POSITIVE,
                        List.of("Z", "Y", "X"),
                        List.of("1", "1", "1"))
                    .showBox(0, isStack),
            ""),
        rows.plain(Options.ISOTROPIC, InputTraits::isOpen, ""),
        rows.choice(Options.INTERPOLATION, InputTraits::isResampled, "Linear", ""),
        rows.choice(Options.PROJECT, InputTraits::isStack, "None: keep the slices", ""),
        new FoldingSection(
            "matrix",
            "Apply a matrix",
            rows.add(
                Options.AFFINE,
                InputTraits::isOpen,
                TransformTab::matrix,
                "From voxels of the input to voxels of the output. It comes before a projection."),
            rows.add(Options.OUTPUT_SHAPE, InputTraits::isOpen, NumberBoxes::shape, "")),
        Controls.shownWhen(
            rows.traits().map(now -> Options.transforms().stream().anyMatch(now::has)),
            Controls.button(
                "reset-transform",
                "Remove all transforms",
                () -> form.clear(Options.transforms()))));
  }

  private static Node deskew(MainModel model, SettingRows rows) {
    Predicate<InputTraits> deskews = now -> now.has(Options.DESKEW);
    SettingsForm form = model.form();
    OptionRow angle =
        rows.add(
            Options.DESKEW,
            deskews,
            field ->
                NumberBoxes.single(
                        field,
                        NumberBoxes.Rule.ANY,
                        "Degrees between the sheet and the stage's travel",
                        "")
                    .required(),
            "Make it negative if the stage travels the other way.");
    VBox section =
        Widgets.column(
            "options",
            Widgets.column(
                "option",
                Controls.label("Deskew a light-sheet stack", "option-label"),
                microscopes(model.setup())),
            angle,
            rows.add(Options.DESKEW_STEP, deskews, field -> step(field, rows.traits()), ""),
            rows.choice(Options.STEP_IS, deskews, "The stage's travel", ""),
            Controls.shownWhen(
                rows.traits().map(deskews::test),
                new DeskewDiagram(
                    form.field(Options.DESKEW).textProperty(),
                    form.field(Options.STEP_IS).textProperty())),
            rows.choice(
                Options.SKEW_AXIS,
                deskews,
                "X",
                "The specimen drifts along it from plane to plane."),
            rows.plain(Options.COVERSLIP, deskews, ""));
    Observable[] inputs =
        Stream.concat(
                Stream.of(rows.traits()), section.getChildren().stream().map(Node::visibleProperty))
            .toArray(Observable[]::new);
    return Controls.shownWhen(
        Bindings.createBooleanBinding(
            () ->
                rows.traits().getValue().isStack()
                    || section.getChildren().stream().skip(1).anyMatch(Node::isVisible),
            inputs),
        section);
  }

  private static Node microscopes(JobSetupModel setup) {
    ComboBox<Microscope> list =
        Controls.named("microscope", "Kind of microscope", Controls.growing(new ComboBox<>()));
    list.getItems().setAll(Microscope.values());
    list.setMinWidth(0);
    ObservableValue<Microscope> current =
        setup.traitsProperty().map(now -> Microscope.of(now.settings()));
    current.subscribe(list::setValue);
    list.valueProperty()
        .subscribe(
            (_, kind) -> {
              if (kind != null && kind != current.getValue()) {
                setup.chooseMicroscope(kind);
              }
            });
    return list;
  }

  private static Node step(OptionField field, ObservableValue<InputTraits> traits) {
    NumberBoxes step = NumberBoxes.single(field, NumberBoxes.Rule.POSITIVE, "Micrometres", "");
    traits.subscribe(
        now ->
            step.box(0)
                .setPromptText(
                    now.arranged()
                        .map(info -> info.calibration().z())
                        .filter(z -> z.physical() && !now.has(Options.VOXEL_SIZE))
                        .map(z -> TypedNumber.print(z.step(), 5))
                        .orElse("The voxel's size along Z")));
    return step;
  }

  private static Node flips(OptionField field, ObservableValue<Boolean> isStack) {
    Map<Axis, CheckBox> boxes =
        new EnumMap<>(
            Map.of(
                Axis.X,
                new CheckBox("Left–right"),
                Axis.Y,
                new CheckBox("Up–down"),
                Axis.Z,
                new CheckBox("Slices")));
    FlowPane row = Controls.styled(new FlowPane(), "flow", "loose");
    boxes.forEach(
        (axis, box) -> {
          row.getChildren()
              .addFirst(Controls.named("flip-" + axis.letter(), "Flip " + box.getText(), box));
          field.showIn(text -> box.setSelected(text.contains(axis.letter())));
          box.setOnAction(
              _ ->
                  field.enter(
                      boxes.entrySet().stream()
                          .filter(each -> each.getValue().isSelected())
                          .map(each -> each.getKey().letter())
                          .collect(Collectors.joining())));
          Controls.shownWhen(
              isStack.flatMap(
                  stack -> box.selectedProperty().map(on -> on || stack || axis != Axis.Z)),
              box);
        });
    return row;
  }

  private static Node matrix(OptionField field) {
    List<String> captions = new ArrayList<>();
    List<String> identity = new ArrayList<>();
    for (String row : List.of("Z", "Y", "X")) {
      for (String column : List.of("Z", "Y", "X")) {
        captions.add(row + " from " + column);
        identity.add(row.equals(column) ? "1" : "0");
      }
      captions.add(row + " shift");
      identity.add("0");
    }
    return NumberBoxes.withDefaults(field, NumberBoxes.Rule.ANY, captions, identity);
  }
}
