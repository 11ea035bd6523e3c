package org.ziggurat.app.window;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.error.SettingsException;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.TypedNumber;

/** Boxes of numbers that together make one option's value. With all of them empty, it is unset. */
final class NumberBoxes extends VBox {
  private static final int MOST_IN_A_ROW = 4;

  private final OptionField field;
  private final Rule rule;
  private final List<TextField> boxes = new ArrayList<>();
  private final Function<List<String>, String> join;
  private final Function<String, List<String>> split;
  private boolean isRequired;
  private boolean updating;

  /** What every box must hold. */
  enum Rule {
    ANY("a number"),
    POSITIVE("a number above 0"),
    WHOLE("a whole number, 0 or more"),
    COUNT("a whole number above 0");

    private final String words;

    Rule(String words) {
      this.words = words;
    }

    private boolean allows(BigDecimal number) {
      boolean isWhole = number.scale() <= 0 && number.precision() - number.scale() < 18;
      return switch (this) {
        case ANY -> true;
        case POSITIVE -> number.signum() > 0;
        case WHOLE -> isWhole && number.signum() >= 0;
        case COUNT -> isWhole && number.signum() > 0;
      };
    }
  }

  /**
   * Boxes under captions.
   *
   * @param join makes the option's text of the boxes' numbers, of which some may be empty; it
   *     throws a {@link SettingsException} if they do not go together
   * @param split does the opposite
   */
  NumberBoxes(
      OptionField field,
      Rule rule,
      List<String> captions,
      Function<List<String>, String> join,
      Function<String, List<String>> split) {
    this.field = field;
    this.rule = rule;
    this.join = join;
    this.split = split;
    String name = field.option().name();
    setId("option-" + name);
    getStyleClass().add("number-boxes");
    HBox row = Widgets.row();
    for (String caption : captions) {
      if (boxes.size() % MOST_IN_A_ROW == 0) {
        row = Widgets.row();
        getChildren().add(row);
      }
      TextField box =
          Controls.named(
              name + "-" + boxes.size(), (field.label() + " " + caption).strip(), new TextField());
      box.textProperty().subscribe((_, _) -> enter());
      boxes.add(box);
      VBox cell = Controls.growing(Widgets.column("captioned", box));
      if (!caption.isEmpty()) {
        cell.getChildren().addFirst(Controls.label(caption, "hint"));
      }
      row.getChildren().add(cell);
    }
    field.showIn(this::show);
  }

  /** One box, which shows what happens while it is empty. */
  static NumberBoxes single(OptionField field, Rule rule, String caption, String prompt) {
    NumberBoxes single = new NumberBoxes(field, rule, List.of(caption), List::getFirst, List::of);
    single.box(0).setPromptText(prompt);
    return single;
  }

  /** Boxes for z, y and x, all of which must be filled in. */
  static NumberBoxes shape(OptionField field) {
    NumberBoxes shape =
        new NumberBoxes(
            field,
            Rule.COUNT,
            List.of("Z", "Y", "X"),
            all -> String.join(",", filled(all)),
            NumberBoxes::atCommas);
    shape.boxes.forEach(box -> box.setPromptText("Automatic"));
    return shape;
  }

  /** Boxes that each stand for a usual number while they are empty. */
  static NumberBoxes withDefaults(
      OptionField field, Rule rule, List<String> captions, List<String> usual) {
    Function<List<String>, String> join =
        all ->
            IntStream.range(0, all.size())
                .mapToObj(i -> all.get(i).isEmpty() ? usual.get(i) : all.get(i))
                .collect(Collectors.joining(","));
    NumberBoxes boxes = new NumberBoxes(field, rule, captions, join, NumberBoxes::atCommas);
    IntStream.range(0, usual.size()).forEach(i -> boxes.box(i).setPromptText(usual.get(i)));
    return boxes;
  }

  static List<String> filled(List<String> numbers) {
    if (numbers.contains("")) {
      throw new SettingsException("Fill in each box, or empty them all.");
    }
    return numbers;
  }

  static List<String> atCommas(String text) {
    return List.of(text.split(",", -1));
  }

  TextField box(int index) {
    return boxes.get(index);
  }

  /** Takes an emptied box as a mistake, for an option that something else unsets. */
  NumberBoxes required() {
    isRequired = true;
    return this;
  }

  /** Shows a box only while it applies, or holds something. */
  NumberBoxes showBox(int index, ObservableValue<Boolean> applies) {
    TextField box = box(index);
    Controls.shownWhen(
        Bindings.createBooleanBinding(
            () -> applies.getValue() || !box.getText().isEmpty(), applies, box.textProperty()),
        box.getParent());
    return this;
  }

  /** Reads the boxes, as after a change in what their numbers mean. */
  void enter() {
    if (updating) {
      return;
    }
    try {
      List<String> numbers = boxes.stream().map(box -> read(box.getText())).toList();
      field.enter(numbers.stream().allMatch(String::isEmpty) ? "" : join.apply(numbers));
    } catch (SettingsException e) {
      field.reject(String.valueOf(e.getMessage()));
    }
  }

  private String read(String text) {
    return text.isBlank() && !isRequired
        ? ""
        : TypedNumber.parse(text)
            .map(BigDecimal::stripTrailingZeros)
            .filter(rule::allows)
            .orElseThrow(
                () -> new SettingsException("“" + field.label() + "” needs " + rule.words + "."))
            .toPlainString();
  }

  /** Shows an option's text, without taking that as an edit. */
  void show(String text) {
    List<String> numbers = text.isEmpty() ? List.of() : split.apply(text);
    updating = true;
    for (int i = 0; i < boxes.size(); i++) {
      boxes.get(i).setText(i < numbers.size() ? numbers.get(i) : "");
    }
    updating = false;
  }
}
