package org.ziggurat.app.window.model;

import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** One option as text that is checked while it is typed. Empty text leaves the option unset. */
public final class OptionField {
  private final Option<?> option;
  private final StringProperty text = new SimpleStringProperty("");
  private final StringProperty error = new SimpleStringProperty("");
  private boolean loading;

  /** Tells {@code onValid} of each valid edit, as settings that hold this option alone. */
  OptionField(Option<?> option, BiConsumer<Option<?>, Settings> onValid) {
    this.option = option;
    text.subscribe(
        (_, _) -> {
          Optional<Settings> value = parse();
          if (!loading) {
            value.ifPresent(settings -> onValid.accept(option, settings));
          }
        });
  }

  public Option<?> option() {
    return option;
  }

  /** The option's name as a heading: "voxel-size" gives "Voxel size". */
  public String label() {
    String words = option.name().replace('-', ' ');
    return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
  }

  /** For a flag, "true" or empty. For an option that may repeat, one value on each line. */
  public StringProperty textProperty() {
    return text;
  }

  /** What is wrong with the text, or empty. */
  public ReadOnlyStringProperty errorProperty() {
    return error;
  }

  /** Shows the option's value. Text that already means that value stays as it was typed. */
  void load(Settings settings) {
    if (!parse().equals(Optional.of(settings.only(option::equals)))) {
      loading = true;
      text.set(String.join("\n", settings.texts(option)));
      loading = false;
    }
  }

  private Optional<Settings> parse() {
    try {
      Settings settings = Settings.DEFAULTS;
      for (String line : text.get().lines().filter(each -> !each.isBlank()).toList()) {
        settings = settings.withText(option, line);
      }
      error.set("");
      return Optional.of(settings);
    } catch (SettingsException e) {
      error.set(e.getMessage());
      return Optional.empty();
    }
  }
}
