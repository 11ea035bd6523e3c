package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ComboBox;
import org.ziggurat.app.data.OptionLabels;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Option;
import org.ziggurat.viewer.Controls;

/** A list of an option's choices in words, of which the first leaves the option unset. */
final class ChoiceList extends ComboBox<ChoiceList.Entry> {
  private final Entry unset;
  private List<Entry> offered = List.of();
  private String text = "";
  private boolean updating;

  /** A choice, as the option spells it and as the list shows it. */
  record Entry(String text, String label) {
    static Entry of(Option<?> option, String text) {
      return new Entry(text, OptionLabels.ofChoice(option, text));
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /** Offers all of a field's choices, but for one that is just what no choice gives. */
  ChoiceList(OptionField field, String unset) {
    this(field, unset, field::enter);
    offer(
        field.option().choices().stream().map(choice -> Entry.of(field.option(), choice)).toList());
    field.showIn(this::showText);
  }

  /** A list that is empty until it is given an {@link #offer}. */
  ChoiceList(OptionField field, String unset, Consumer<String> onChoice) {
    this.unset = new Entry("", unset);
    Controls.named("option-" + field.option().name(), field.label(), this);
    setMinWidth(0);
    setMaxWidth(Double.MAX_VALUE);
    setVisibleRowCount(12);
    valueProperty()
        .subscribe(
            (_, entry) -> {
              if (!updating && entry != null) {
                text = entry.text();
                onChoice.accept(text);
              }
            });
  }

  void offer(List<Entry> entries) {
    offered = entries;
    showText(text);
  }

  /** The chosen entry's text. */
  String text() {
    return text;
  }

  /** Shows a value, which is added to the list if that lacks it. */
  void showText(String value) {
    text = value;
    List<Entry> entries = new ArrayList<>(List.of(unset));
    offered.stream().filter(entry -> !entry.label().equals(unset.label())).forEach(entries::add);
    Entry shown =
        offered.stream()
            .filter(entry -> entry.text().equals(value))
            .findFirst()
            .orElse(new Entry(value, value));
    if (value.isEmpty() || shown.label().equals(unset.label())) {
      shown = unset;
    } else if (!entries.contains(shown)) {
      entries.add(shown);
    }
    updating = true;
    if (!entries.equals(getItems())) {
      getItems().setAll(entries);
    }
    setValue(shown);
    updating = false;
  }
}
