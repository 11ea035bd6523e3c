package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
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
  private final ObjectProperty<Settings> settings = new SimpleObjectProperty<>(Settings.DEFAULTS);
  private final ObjectProperty<Optional<OptionField>> firstWrong =
      new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty canUndo = new SimpleBooleanProperty();
  private final BooleanProperty canRedo = new SimpleBooleanProperty();
  private final Map<QueueItem, EditHistory<Snapshot>> histories = new WeakHashMap<>();
  private @Nullable Object typedIn;
  private boolean restoring;
  private @Nullable QueueItem item;
  private Subscription following = Subscription.EMPTY;

  private record Snapshot(Settings settings, String folder, String name) {
    static Snapshot of(QueueEntry entry) {
      return new Snapshot(entry.settings(), entry.folder(), entry.name());
    }
  }

  SettingsForm(ObservableValue<@Nullable QueueItem> selected, Preferences preferences) {
    this.preferences = preferences;
    fields = Options.all().stream().map(option -> new OptionField(option, this::set)).toList();
    fields.forEach(field -> field.errorProperty().subscribe((_, _) -> findError()));
    folder.subscribe((_, text) -> typing(folder, () -> edit(each -> each.entry().setFolder(text))));
    name.subscribe((_, text) -> typing(name, () -> edit(each -> each.entry().setName(text))));
    selected.subscribe(this::follow);
  }

  public List<OptionField> fields(Option.Group group) {
    return fields.stream().filter(field -> field.option().group() == group).toList();
  }

  public OptionField field(Option<?> option) {
    return fields.get(Options.all().indexOf(option));
  }

  public ReadOnlyObjectProperty<Settings> settingsProperty() {
    return settings;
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

  /** The field that has that error. */
  ReadOnlyObjectProperty<Optional<OptionField>> firstWrongProperty() {
    return firstWrong;
  }

  /** The part of the settings that a preset can hold. */
  public ReadOnlyObjectProperty<RememberedSettings> rememberedProperty() {
    return remembered;
  }

  /** Changes the selected item's settings, if they can still be changed. */
  void change(UnaryOperator<Settings> change) {
    edit(each -> each.entry().setSettings(change.apply(each.settings())));
  }

  /** As {@link #change}, for one letter of a word, all of which is undone at once. */
  void type(Object control, UnaryOperator<Settings> change) {
    typing(control, () -> change(change));
  }

  /** Unsets some options in one step, and forgets any mistakes in their fields. */
  public void clear(List<Option<?>> options) {
    change(all -> all.only(option -> !options.contains(option)));
    options.forEach(option -> field(option).load(settings.get()));
  }

  public ReadOnlyBooleanProperty canUndoProperty() {
    return canUndo;
  }

  public ReadOnlyBooleanProperty canRedoProperty() {
    return canRedo;
  }

  /** Takes back the last change to the selected item's settings, folder or name. */
  public void undo() {
    history().filter(EditHistory::canUndo).map(EditHistory::undo).ifPresent(this::restore);
  }

  public void redo() {
    history().filter(EditHistory::canRedo).map(EditHistory::redo).ifPresent(this::restore);
  }

  /** Makes the next edit a step of its own, as when the focus has moved. */
  public void endStep() {
    history().ifPresent(EditHistory::endStep);
  }

  private Optional<EditHistory<Snapshot>> history() {
    return Optional.ofNullable(item).filter(QueueItem::isReady).map(histories::get);
  }

  private void restore(Snapshot snapshot) {
    restoring = true;
    edit(
        each -> {
          each.entry().setSettings(snapshot.settings());
          each.entry().setFolder(snapshot.folder());
          each.entry().setName(snapshot.name());
        });
    restoring = false;
    fields.forEach(field -> field.load(snapshot.settings()));
    updateHistory();
  }

  private void updateHistory() {
    if (item != null && item.isReady() && !restoring) {
      Snapshot now = Snapshot.of(item.entry());
      histories.computeIfAbsent(item, _ -> new EditHistory<>(now)).add(now, typedIn);
    }
    canUndo.set(history().filter(EditHistory::canUndo).isPresent());
    canRedo.set(history().filter(EditHistory::canRedo).isPresent());
  }

  private void typing(Object control, Runnable edit) {
    Object outer = typedIn;
    typedIn = control;
    edit.run();
    typedIn = outer;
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
    type(option, all -> all.without(option).withAll(value));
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
              () -> load(next),
              QueueEntry::settings,
              QueueEntry::folder,
              QueueEntry::name,
              QueueEntry::state);
      load(next);
      fields.forEach(field -> field.load(next.settings()));
    }
    updateHistory();
  }

  /**
   * A field that holds an error keeps its text for the user to correct, unless its value is new.
   */
  private void load(QueueItem from) {
    Settings before = settings.get();
    updateHistory();
    settings.set(from.settings());
    fields.stream()
        .filter(
            field ->
                field.errorProperty().get().isEmpty()
                    || !before.texts(field.option()).equals(from.settings().texts(field.option())))
        .forEach(field -> field.load(from.settings()));
    folder.set(from.entry().folder());
    name.set(from.entry().name());
    remembered.set(from.entry().remembered());
  }

  private void findError() {
    Optional<OptionField> wrong =
        fields.stream().filter(field -> !field.errorProperty().get().isEmpty()).findFirst();
    firstWrong.set(wrong);
    error.set(wrong.map(field -> field.errorProperty().get()).orElse(""));
  }
}
