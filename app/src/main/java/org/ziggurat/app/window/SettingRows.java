package org.ziggurat.app.window;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.app.window.model.SettingsForm;
import org.ziggurat.settings.Option;
import org.ziggurat.viewer.Controls;

/** Makes the rows of one tab, shows those that apply to the image, and finds an option's row. */
final class SettingRows {
  private static final PseudoClass AT_FAULT = PseudoClass.getPseudoClass("at-fault");

  private final SettingsForm form;
  private final JobSetupModel setup;
  private final Map<Option<?>, Node> rows = new HashMap<>();

  SettingRows(SettingsForm form, JobSetupModel setup) {
    this.form = form;
    this.setup = setup;
  }

  ObservableValue<InputTraits> traits() {
    return setup.traitsProperty();
  }

  OptionRow add(
      Option<?> option,
      Predicate<InputTraits> applies,
      Function<OptionField, Node> control,
      String hint) {
    return add(List.of(option), applies, control, hint);
  }

  /** A row whose one control sets several options. The first gives it its label. */
  OptionRow add(
      List<Option<?>> options,
      Predicate<InputTraits> applies,
      Function<OptionField, Node> control,
      String hint) {
    OptionField field = form.field(options.getFirst());
    OptionRow row = new OptionRow(field, control.apply(field), hint);
    // A node's own focusWithin also counts the focused cell of any list in it.
    ObservableValue<Boolean> hasFocus =
        row.sceneProperty()
            .flatMap(Scene::focusOwnerProperty)
            .map(
                owner ->
                    Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(row::equals))
            .orElse(false);
    Runnable update =
        () -> {
          InputTraits now = traits().getValue();
          List<Option<?>> remedies = setup.remediesProperty().get();
          row.inUseProperty()
              .set(
                  options.stream()
                      .anyMatch(
                          option ->
                              now.has(option)
                                  || remedies.contains(option)
                                  || option.equals(setup.pointedAtProperty().get())));
          row.pseudoClassStateChanged(
              AT_FAULT, !remedies.isEmpty() && options.contains(remedies.getFirst()));
          // A row does not vanish from under somebody who has emptied it to type anew.
          Controls.setShown(
              row,
              applies.test(now)
                  || row.inUseProperty().get()
                  || hasFocus.getValue()
                  || !field.errorProperty().get().isEmpty());
        };
    Stream.of(traits(), setup.remediesProperty(), setup.pointedAtProperty(), hasFocus)
        .forEach(value -> value.subscribe((_, _) -> update.run()));
    update.run();
    options.forEach(option -> rows.put(option, row));
    return row;
  }

  /** A row with a tick box or a line of text. */
  OptionRow plain(Option<?> option, Predicate<InputTraits> applies, String hint) {
    return add(option, applies, FieldControls::plain, hint);
  }

  /**
   * A row with a list of the option's choices.
   *
   * @param unset what the list calls no choice
   */
  OptionRow choice(Option<?> option, Predicate<InputTraits> applies, String unset, String hint) {
    return add(option, applies, field -> new ChoiceList(field, unset), hint);
  }

  /** Takes a control that was made elsewhere as an option's row. */
  void put(Option<?> option, Node row) {
    rows.put(option, row);
  }

  Optional<Node> rowOf(Option<?> option) {
    return Optional.ofNullable(rows.get(option));
  }
}
