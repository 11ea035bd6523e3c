package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.Settings;

/** The presets on offer: one for each program that opens results, and the user's own. */
public final class Presets {
  static final Choice GENERAL =
      new Choice(
          "General use", "OME-Zarr 0.5 in a few large files.", Settings.DEFAULTS, Optional.empty());

  private final SettingsForm form;
  private final Preferences preferences;
  private final Messages messages;
  private final ObservableList<Choice> choices = FXCollections.observableArrayList();
  private final ObjectProperty<Choice> current = new SimpleObjectProperty<>(GENERAL);

  /**
   * One entry of the menu.
   *
   * @param folder present only in a user's own preset
   */
  public record Choice(String title, String help, Settings settings, Optional<String> folder) {
    public boolean isOwn() {
      return folder.isPresent();
    }

    @Override
    public String toString() {
      return title;
    }
  }

  Presets(SettingsForm form, Preferences preferences, Messages messages) {
    this.form = form;
    this.preferences = preferences;
    this.messages = messages;
    preferences.presets().subscribe(this::list);
    list();
    form.rememberedProperty().subscribe(_ -> match());
  }

  public ObservableList<Choice> choices() {
    return choices;
  }

  /** The user's preset that equals the settings, or else the program that they name. */
  public ReadOnlyObjectProperty<Choice> currentProperty() {
    return current;
  }

  /**
   * A built-in preset replaces the output's settings; a user's own, the run's and the folder too.
   */
  public void choose(Choice choice) {
    // A preset without S3 options keeps the current ones, which the input may need.
    boolean namesServer = Options.access().stream().anyMatch(choice.settings()::has);
    Predicate<Option<?>> kept =
        option ->
            option.group() == Option.Group.SOURCE
                || (Options.access().contains(option) && !namesServer)
                || (option.group() == Option.Group.RUN && !choice.isOwn());
    form.change(settings -> settings.only(kept).withAll(choice.settings()));
    choice.folder().ifPresent(form.folderProperty()::set);
    current.set(choice);
  }

  public void askToSave() {
    StringProperty name =
        new SimpleStringProperty(current.get().isOwn() ? current.get().title() : "");
    Action save = new Action("Save", () -> save(name.get().strip()));
    messages.ask(
        new Prompt(
            "Save as a preset",
            "Name these output settings and this folder. A preset of the same name is replaced.",
            "",
            Optional.of(name),
            List.of(),
            List.of(Prompt.CANCEL, save),
            false));
  }

  public void deleteCurrent() {
    preferences.presets().remove(current.get().title());
  }

  private void save(String name) {
    if (!name.isEmpty()) {
      preferences.presets().put(name, form.rememberedProperty().get());
    }
  }

  private void list() {
    List<Choice> all = new ArrayList<>(List.of(GENERAL));
    for (Preset preset : Preset.values()) {
      Settings settings = Settings.DEFAULTS.with(Options.PRESET, preset);
      all.add(new Choice(preset.title(), preset.description() + ".", settings, Optional.empty()));
    }
    preferences
        .presets()
        .forEach(
            (name, remembered) ->
                all.add(
                    new Choice(
                        name,
                        "Your own preset.",
                        remembered.settings(),
                        Optional.of(remembered.folder()))));
    choices.setAll(all);
    match();
  }

  private void match() {
    RememberedSettings remembered = form.rememberedProperty().get();
    Settings named = remembered.settings().only(Options.PRESET::equals);
    Predicate<Choice> fits =
        choice ->
            choice
                .folder()
                .map(at -> new RememberedSettings(choice.settings(), at).equals(remembered))
                .orElse(choice.settings().equals(named));
    current.set(choices.reversed().stream().filter(fits).findFirst().orElse(GENERAL));
  }
}
