package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.DesktopServices;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The masks that are added to the image, each with its name. */
final class MaskEditor extends VBox {
  private final OptionField field;
  private final VBox rows = Widgets.column("option");
  private final List<Mask> masks = new ArrayList<>();

  MaskEditor(OptionField field, DesktopServices desktop) {
    this.field = field;
    getStyleClass().add("option");
    Runnable add =
        () -> {
          desktop.chooseFiles("Add masks").forEach(file -> masks.add(Mask.of(file)));
          save();
          list();
        };
    getChildren().addAll(rows, Controls.button("add-mask", "Add a mask…", add, Styles.SMALL));
    field.showIn(
        text -> {
          masks.clear();
          text.lines().map(Options.LABELS::parse).forEach(masks::add);
          list();
        });
  }

  private void list() {
    rows.getChildren().setAll(IntStream.range(0, masks.size()).mapToObj(this::row).toList());
    Controls.setShown(rows, !masks.isEmpty());
  }

  private Node row(int index) {
    Path file = masks.get(index).file();
    TextField name =
        Controls.named(
            "mask-name-" + index,
            "Name of the mask " + file.getFileName(),
            new TextField(masks.get(index).name()));
    name.setPrefColumnCount(8);
    name.textProperty()
        .subscribe(
            (_, text) -> {
              if (text.isBlank() || text.contains("=")) {
                field.reject("A mask needs a name, without an equals sign.");
              } else {
                masks.set(index, new Mask(text.strip(), file));
                save();
              }
            });
    Label shown = Controls.growing(Controls.label(String.valueOf(file.getFileName()), "file-name"));
    shown.setTooltip(new Tooltip(file.toString()));
    Runnable remove =
        () -> {
          masks.remove(index);
          save();
          list();
        };
    return Widgets.row(
        name,
        shown,
        Controls.iconButton(
            "remove-mask-" + index, Feather.X, "Remove the mask " + file.getFileName(), remove));
  }

  private void save() {
    field.enter(masks.stream().map(Mask::toString).collect(Collectors.joining("\n")));
  }
}
