package org.ziggurat.app.window.model;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** The selected item's settings, with a field for every option that the command line has. */
public final class SettingsForm {
  private final Preferences preferences;
  private final List<OptionField> fields;
  private final StringProperty folder = new SimpleStringProperty("");
  private final StringProperty name = new SimpleStringProperty("");
  private final StringProperty error = new SimpleStringProperty("");
  private final ObjectProperty<RememberedSettings> remembered =
      new SimpleObjectProperty<>(RememberedSettings.DEFAULT);
  private @Nullable QueueItem item;
  private Subscription following = Subscription.EMPTY;

  SettingsForm(ObservableValue<@Nullable QueueItem> selected, Preferences preferences) {
    this.preferences = preferences;
    fields = Options.all().stream().map(option -> new OptionField(option, this::set)).toList();
    fields.forEach(field -> field.errorProperty().subscribe((_, _) -> findError()));
    folder.subscribe((_, text) -> edit(each -> each.entry().setFolder(text)));
    name.subscribe((_, text) -> edit(each -> each.entry().setName(text)));
    selected.subscribe(this::follow);
  }

  public List<OptionField> fields(Option.Group group) {
    return fields.stream().filter(field -> field.option().group() == group).toList();
  }

  public StringProperty folderProperty() {
    return folder;
  }

  public StringProperty nameProperty() {
    return name;
  }

  /** The first field's error, or empty. */
  public ReadOnlyStringProperty errorProperty() {
    return error;
  }

  /** The part of the settings that a preset can hold. */
  public ReadOnlyObjectProperty<RememberedSettings> rememberedProperty() {
    return remembered;
  }

  /** Changes the selected item's settings, if they can still be changed. */
  void change(UnaryOperator<Settings> change) {
    edit(each -> each.entry().setSettings(change.apply(each.settings())));
  }

  /** Replaces the settings without remembering them. A name with another format's ending goes. */
  void changeOnlyThis(Settings settings) {
    if (item != null && item.isReady()) {
      if (settings
          .get(Options.FORMAT)
          .filter(each -> !name.get().endsWith(each.ending()))
          .isPresent()) {
        item.entry().setName("");
      }
      item.entry().setSettings(settings);
    }
  }

  private void set(Option<?> option, Settings value) {
    change(settings -> settings.without(option).withAll(value));
  }

  private void edit(Consumer<QueueItem> change) {
    QueueItem edited = item;
    if (edited != null && edited.isReady()) {
      RememberedSettings before = edited.entry().remembered();
      change.accept(edited);
      if (!edited.entry().remembered().equals(before)) {
        preferences.rememberedProperty().set(edited.entry().remembered());
      }
    }
  }

  private void follow(@Nullable QueueItem next) {
    following.unsubscribe();
    item = next;
    if (next != null) {
      following =
          next.onChange(
              () -> load(next), QueueEntry::settings, QueueEntry::folder, QueueEntry::name);
      load(next);
      fields.forEach(field -> field.load(next.settings()));
    }
  }

  /** A field that holds an error keeps its text, for the user to correct. */
  private void load(QueueItem from) {
    fields.stream()
        .filter(field -> field.errorProperty().get().isEmpty())
        .forEach(field -> field.load(from.settings()));
    folder.set(from.entry().folder());
    name.set(from.entry().name());
    remembered.set(from.entry().remembered());
  }

  private void findError() {
    error.set(
        fields.stream()
            .map(field -> field.errorProperty().get())
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(""));
  }
}
