package org.ziggurat.app.window;

import java.math.BigDecimal;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Spacing;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.TypedNumber;

/** The voxel's size as numbers with a unit. An empty box shows, and keeps, what the file says. */
final class VoxelSizeEditor extends HBox {
  private static final int Y = 1;
  private static final int X = 2;

  private final ComboBox<Unit> unit =
      Controls.named("voxel-unit", "Unit of the voxel size", new ComboBox<>());

  private enum Unit {
    NANOMETRE("nm", -3),
    MICROMETRE("µm", 0),
    MILLIMETRE("mm", 3);

    private final String symbol;

    /** It is ten to this power micrometres. */
    private final int power;

    Unit(String symbol, int power) {
      this.symbol = symbol;
      this.power = power;
    }

    @Override
    public String toString() {
      return symbol;
    }
  }

  VoxelSizeEditor(OptionField field, ObservableValue<InputTraits> traits) {
    unit.getItems().setAll(Unit.values());
    unit.setValue(Unit.MICROMETRE);
    unit.setMinWidth(USE_PREF_SIZE);
    NumberBoxes boxes =
        new NumberBoxes(
            field,
            NumberBoxes.Rule.POSITIVE,
            List.of("Z", "Y", "X"),
            all -> String.join(",", shifted(all, unit.getValue().power)),
            text -> shifted(NumberBoxes.atCommas(text), -unit.getValue().power));
    boxes.showBox(0, traits.map(InputTraits::isStack));
    // Pixels are nearly always square, so x follows y until it is given a size of its own.
    boxes
        .box(Y)
        .textProperty()
        .subscribe(
            (before, now) -> {
              if (boxes.box(Y).isFocused() && boxes.box(X).getText().equals(before)) {
                boxes.box(X).setText(now);
              }
            });
    traits.subscribe(now -> prompt(boxes, now));
    unit.valueProperty()
        .subscribe(
            (_, _) -> {
              boxes.enter();
              prompt(boxes, traits.getValue());
            });
    getStyleClass().addAll("row", "bottom");
    getChildren().addAll(Controls.growing(boxes), unit);
  }

  private void prompt(NumberBoxes boxes, InputTraits traits) {
    for (Axis axis : Axis.SPATIAL) {
      boxes
          .box(Axis.SPATIAL.indexOf(axis))
          .setPromptText(
              traits
                  .arranged()
                  .map(info -> info.calibration().get(axis))
                  .filter(Spacing::physical)
                  .map(
                      spacing ->
                          TypedNumber.print(
                              spacing.step() / Math.pow(10, unit.getValue().power), 5))
                  .orElse("Unknown"));
    }
  }

  private static List<String> shifted(List<String> numbers, int power) {
    return numbers.stream()
        .map(
            text ->
                text.isEmpty()
                    ? ""
                    : new BigDecimal(text)
                        .scaleByPowerOfTen(power)
                        .stripTrailingZeros()
                        .toPlainString())
        .toList();
  }
}
