package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.settings.Crop;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The crop as numbers. Pixels count from 0, and slices and time points from 1, as in ImageJ. */
final class CropEditor extends VBox {
  private static final List<String> CAPTIONS =
      List.of(
          "Left", "Top", "Width", "Height", "First slice", "Last slice", "First time", "Last time");

  private static final List<Span> SPANS =
      List.of(
          new Span(Axis.X, 0, 2, "columns"),
          new Span(Axis.Y, 1, 3, "rows"),
          new Span(Axis.Z, 4, 5, "slices"),
          new Span(Axis.T, 6, 7, "time points"));

  private final ObservableValue<InputTraits> traits;

  /** The two boxes of an axis: its start and its length in a plane, and else its first and last. */
  private record Span(Axis axis, int start, int end, String noun) {
    boolean isInPlane() {
      return axis == Axis.X || axis == Axis.Y;
    }

    long first() {
      return isInPlane() ? 0 : 1;
    }

    /** What the second box counts from, if the crop starts at an index. */
    long base(long from) {
      return isInPlane() ? from : 0;
    }
  }

  CropEditor(OptionField field, ObservableValue<InputTraits> traits, Runnable draw) {
    this.traits = traits;
    NumberBoxes boxes =
        new NumberBoxes(field, NumberBoxes.Rule.WHOLE, CAPTIONS, this::join, CropEditor::split);
    for (Span span : SPANS) {
      ObservableValue<Boolean> applies =
          traits.map(now -> span.isInPlane() || now.size(span.axis) > 1);
      boxes.showBox(span.start, applies).showBox(span.end, applies);
      boxes.box(span.start).setPromptText(Long.toString(span.first()));
      traits.subscribe(
          now -> {
            long from =
                now.settings().get(Options.CROP).orElse(Crop.ALL).box().min().get(span.axis);
            boxes.box(span.end).setPromptText(Long.toString(now.size(span.axis) - span.base(from)));
          });
    }
    Runnable remove =
        () -> {
          field.enter("");
          boxes.show("");
        };
    getStyleClass().add("option");
    getChildren()
        .addAll(
            boxes,
            Controls.styled(
                Widgets.row(
                    Widgets.link("draw-crop", "Draw it on the image", draw),
                    Controls.shownWhen(
                        field.textProperty().isNotEmpty(),
                        Widgets.link("remove-crop", "Remove the crop", remove))),
                "links"));
  }

  private String join(List<String> numbers) {
    Crop crop = Crop.ALL;
    for (Span span : SPANS) {
      String start = numbers.get(span.start);
      String end = numbers.get(span.end);
      long from = start.isEmpty() ? 0 : Long.parseLong(start) - span.first();
      long to = end.isEmpty() ? Crop.OPEN : span.base(from) + Long.parseLong(end);
      long size = traits.getValue().size(span.axis);
      if (from < 0 || to <= from) {
        throw new SettingsException(
            span.isInPlane()
                ? "The crop needs a width and a height above 0."
                : "The crop's "
                    + span.noun
                    + " count from 1, and the last cannot come before the first.");
      }
      if (from >= size || (to != Crop.OPEN && to > size)) {
        throw new SettingsException(
            "The crop reaches past the image's " + size + " " + span.noun + ".");
      }
      crop = crop.with(span.axis, from, to);
    }
    return crop.equals(Crop.ALL) ? "" : crop.toString();
  }

  private static List<String> split(String text) {
    Box box = Options.CROP.parse(text).box();
    List<String> numbers = new ArrayList<>(Collections.nCopies(CAPTIONS.size(), ""));
    for (Span span : SPANS) {
      long from = box.min().get(span.axis);
      long to = box.max().get(span.axis);
      if (from > 0 || to != Crop.OPEN) {
        numbers.set(span.start, Long.toString(from + span.first()));
      }
      if (to != Crop.OPEN) {
        numbers.set(span.end, Long.toString(to - span.base(from)));
      }
    }
    return numbers;
  }
}
