package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** A list for each axis that the file has, to say what it really is. */
final class AxesEditor extends GridPane {
  private static final List<String> MEANINGS =
      List.of("Time points", "Channels", "Slices", "Rows", "Columns");

  private final OptionField field;
  private final List<ComboBox<String>> lists = new ArrayList<>();
  private List<Axis> stored = List.of();
  private boolean updating;

  AxesEditor(OptionField field, ObservableValue<InputTraits> traits) {
    this.field = field;
    getStyleClass().add("axes");
    traits.map(now -> now.stored().map(ImageInfo::shape).orElse(Coords.ONES)).subscribe(this::list);
    field.showIn(this::show);
  }

  private void list(Coords shape) {
    stored =
        Axis.ALL.stream()
            .filter(axis -> shape.get(axis) > 1 || axis == Axis.Y || axis == Axis.X)
            .toList();
    getChildren().clear();
    lists.clear();
    for (Axis axis : stored) {
      String caption =
          "Its " + shape.get(axis) + " " + meaning(axis).toLowerCase(Locale.ROOT) + " are";
      ComboBox<String> list = Controls.named("axis-" + axis.letter(), caption, new ComboBox<>());
      list.getItems().setAll(MEANINGS);
      list.setMaxWidth(Double.MAX_VALUE);
      setHgrow(list, Priority.ALWAYS);
      list.valueProperty().subscribe((before, _) -> chosen(list, before));
      addRow(lists.size(), new Label(caption), list);
      lists.add(list);
    }
    show(field.textProperty().get());
  }

  /** The option's letters name either the listed axes, or the last so many of all five. */
  private void show(String text) {
    List<Axis> given = text.isEmpty() ? stored : Options.AXES.parse(text);
    List<Axis> named =
        given.size() == stored.size()
            ? stored
            : Axis.ALL.subList(Axis.ALL.size() - given.size(), Axis.ALL.size());
    updating = true;
    for (int i = 0; i < lists.size(); i++) {
      int at = named.indexOf(stored.get(i));
      lists.get(i).setValue(meaning(at < 0 ? stored.get(i) : given.get(at)));
    }
    updating = false;
  }

  /** An axis that had the chosen meaning takes the one that has become free. */
  private void chosen(ComboBox<String> list, String before) {
    if (updating) {
      return;
    }
    updating = true;
    lists.stream()
        .filter(other -> !other.equals(list) && other.getValue().equals(list.getValue()))
        .forEach(other -> other.setValue(before));
    updating = false;
    List<Axis> axes =
        lists.stream().map(each -> Axis.ALL.get(MEANINGS.indexOf(each.getValue()))).toList();
    if (axes.contains(Axis.Y) && axes.contains(Axis.X)) {
      field.enter(axes.equals(stored) ? "" : Options.AXES.format(axes));
    } else {
      field.reject("One axis must be the rows, and one the columns.");
    }
  }

  private static String meaning(Axis axis) {
    return MEANINGS.get(Axis.ALL.indexOf(axis));
  }
}
