package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.StoredFile;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.settings.Settings;

/** What the window remembers: the theme, the last settings, and the user's own presets. */
public final class Preferences {
  private final StoredFile file;
  private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.SYSTEM);
  private final ObjectProperty<RememberedSettings> remembered =
      new SimpleObjectProperty<>(RememberedSettings.DEFAULT);
  private final ObservableMap<String, RememberedSettings> presets =
      FXCollections.observableMap(new TreeMap<>());

  /** The window's colours. */
  public enum Theme {
    SYSTEM,
    LIGHT,
    DARK
  }

  /** Reads what an earlier run left in the folder. Every change is saved there. */
  Preferences(Path dataFolder) {
    file = new StoredFile(dataFolder.resolve("preferences.properties"));
    Properties stored = file.read();
    Stream.of(Theme.values())
        .filter(each -> each.name().equals(stored.getProperty("theme")))
        .forEach(theme::set);
    remembered.set(getRemembered(stored, "last"));
    for (int i = 0; stored.containsKey("preset." + i); i++) {
      presets.put(stored.getProperty("preset." + i), getRemembered(stored, "preset." + i));
    }
    theme.subscribe((_, _) -> save());
    remembered.subscribe((_, _) -> save());
    presets.subscribe(this::save);
  }

  public ObjectProperty<Theme> themeProperty() {
    return theme;
  }

  /** What a newly added image starts with. */
  public ObjectProperty<RememberedSettings> rememberedProperty() {
    return remembered;
  }

  /** By name, in alphabetical order. */
  ObservableMap<String, RememberedSettings> presets() {
    return presets;
  }

  /** Completes once every change so far is on disk. */
  CompletableFuture<Void> saved() {
    return file.written();
  }

  private void save() {
    Properties stored = new Properties();
    stored.setProperty("theme", theme.get().name());
    putRemembered(stored, "last", remembered.get());
    int index = 0;
    for (Map.Entry<String, RememberedSettings> preset : presets.entrySet()) {
      String key = "preset." + index++;
      stored.setProperty(key, preset.getKey());
      putRemembered(stored, key, preset.getValue());
    }
    file.write(stored);
  }

  private static void putRemembered(Properties into, String key, RememberedSettings value) {
    into.setProperty(key + ".folder", value.folder());
    StoredFile.putSettings(into, key + ".setting", value.settings());
  }

  private static RememberedSettings getRemembered(Properties from, String key) {
    Settings settings =
        StoredFile.getSettings(
            from, key + ".setting", e -> AppLog.failure("A setting is dropped.", e));
    return new RememberedSettings(settings, from.getProperty(key + ".folder", ""));
  }
}
