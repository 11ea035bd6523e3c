package org.ziggurat.viewer;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** A channel's two limits and its gamma, as numbers that take effect on Enter or on leaving. */
final class RangeBoxes extends HBox {
  private static final PseudoClass FITTED = PseudoClass.getPseudoClass("fitted");
  private static final double MOST_GAMMA = 10;

  private final ChannelModel channel;
  private final TextField low;
  private final TextField high;
  private final TextField gamma;

  /**
   * What each box was last given. Its rounded number is no edit, and must not become the choice.
   */
  private final Map<TextField, String> printed = new HashMap<>();

  RangeBoxes(ChannelModel channel, int index) {
    this.channel = channel;
    getStyleClass().add("range-boxes");
    String name = channel.name();
    low = box("low-" + index, "The value of " + name + " that is black", this::enterLow);
    high = box("high-" + index, "The value of " + name + " that is brightest", this::enterHigh);
    gamma = box("gamma-" + index, "Gamma of " + name + ", for this view only", this::enterGamma);
    getChildren()
        .addAll(
            Controls.growing(low),
            Controls.label("to", "readout"),
            Controls.growing(high),
            Controls.label("γ", "readout"),
            Controls.styled(gamma, "gamma"));
    channel.styleProperty().subscribe(_ -> update());
    channel.choiceProperty().subscribe(_ -> update());
  }

  private TextField box(String id, String description, Consumer<String> enter) {
    TextField box = Controls.named(id, description, new TextField());
    box.setTooltip(new Tooltip(description));
    Runnable commit =
        () -> {
          if (isEdited(box)) {
            printed.put(box, box.getText());
            enter.accept(box.getText());
            update();
          }
        };
    box.setOnAction(_ -> commit.run());
    box.focusedProperty().subscribe(commit);
    return box;
  }

  private void enterLow(String text) {
    enterLimit(
        text,
        value -> channel.setRange(value, value < channel.high() ? channel.high() : value + span()));
  }

  private void enterHigh(String text) {
    enterLimit(
        text,
        value -> channel.setRange(value > channel.low() ? channel.low() : value - span(), value));
  }

  /** A limit that passes the other pushes it along, so that the two can be typed in any order. */
  private double span() {
    return channel.low() < channel.high() ? channel.high() - channel.low() : 1;
  }

  /** An emptied box gives up the chosen range. */
  private void enterLimit(String text, Consumer<Double> set) {
    if (text.isBlank()) {
      channel.choiceProperty().set(channel.choiceProperty().get().withRange(Optional.empty()));
    }
    TypedNumber.parse(text)
        .map(BigDecimal::doubleValue)
        .ifPresent(set.andThen(_ -> channel.chooseRange()));
  }

  private void enterGamma(String text) {
    TypedNumber.parse(text.isBlank() ? "1" : text)
        .ifPresent(
            value -> channel.setGamma(Math.clamp(value.doubleValue(), 1 / MOST_GAMMA, MOST_GAMMA)));
  }

  private void update() {
    pseudoClassStateChanged(FITTED, channel.isFitted());
    if (!Double.isNaN(channel.low())) {
      show(low, print(channel.low()));
      show(high, print(channel.high()));
    }
    show(gamma, TypedNumber.print(channel.gamma(), 3));
  }

  private void show(TextField box, String text) {
    if (!isEdited(box)) {
      printed.put(box, text);
      box.setText(text);
    }
  }

  private boolean isEdited(TextField box) {
    return !box.getText().equals(printed.getOrDefault(box, ""));
  }

  private String print(double value) {
    return Math.abs(value) >= 1000 || (channel.isIntegral() && channel.isFitted())
        ? String.format(Locale.ROOT, "%.0f", value)
        : TypedNumber.print(value, 4);
  }
}
