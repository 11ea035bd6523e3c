package org.ziggurat.app.window.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.StoredFile;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/**
 * What the window remembers: its look, recent inputs, the last settings, and the user's own
 * presets.
 */
public final class Preferences {
  private static final int MOST_RECENT = 10;

  private final StoredFile file;
  private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.SYSTEM);
  private final ObjectProperty<RememberedSettings> remembered =
      new SimpleObjectProperty<>(RememberedSettings.DEFAULT);
  private final ObservableMap<String, RememberedSettings> presets =
      FXCollections.observableMap(new TreeMap<>());
  private final ObjectProperty<List<Location>> recent = new SimpleObjectProperty<>(List.of());
  private final Map<Size, DoubleProperty> sizes = new EnumMap<>(Size.class);

  /** A length that the user can drag. These names are saved. */
  public enum Size {
    WINDOW_WIDTH,
    WINDOW_HEIGHT,
    CHANNELS_WIDTH,
    SETTINGS_WIDTH,
    BATCH_HEIGHT
  }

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
    recent.set(
        IntStream.iterate(0, i -> stored.containsKey("recent." + i), i -> i + 1)
            .mapToObj(i -> new Location(stored.getProperty("recent." + i, "")))
            .toList());
    for (Size size : Size.values()) {
      String pixels = stored.getProperty("size." + size, "");
      sizes.put(
          size,
          new SimpleDoubleProperty(pixels.matches("\\d{1,5}") ? Integer.parseInt(pixels) : 0));
      sizeProperty(size).subscribe((_, _) -> save());
    }
    recent.subscribe((_, _) -> save());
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

  /** In pixels; 0 until the user has chosen it. */
  public DoubleProperty sizeProperty(Size size) {
    return requireNonNull(sizes.get(size));
  }

  /** The inputs that were opened last, the latest first. */
  public ObjectProperty<List<Location>> recentProperty() {
    return recent;
  }

  /** A URL is kept without its secrets. */
  void addRecent(List<Location> inputs) {
    recent.set(
        Stream.concat(inputs.stream(), recent.get().stream())
            .filter(input -> !input.isSample())
            .map(input -> new Location(input.toString()))
            .distinct()
            .limit(MOST_RECENT)
            .toList());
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
    for (int i = 0; i < recent.get().size(); i++) {
      stored.setProperty("recent." + i, recent.get().get(i).text());
    }
    sizes.forEach(
        (size, pixels) -> stored.setProperty("size." + size, Integer.toString(pixels.intValue())));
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
