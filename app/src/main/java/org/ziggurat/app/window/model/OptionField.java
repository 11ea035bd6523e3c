package org.ziggurat.app.window.model;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.app.data.OptionLabels;
import org.ziggurat.app.data.WindowWording;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** One option as text that is checked while it is typed. Empty text leaves the option unset. */
public final class OptionField {
  private final Option<?> option;
  private final StringProperty text = new SimpleStringProperty("");
  private final StringProperty error = new SimpleStringProperty("");
  private final IntegerProperty reloads = new SimpleIntegerProperty();
  private boolean loading;
  private boolean entering;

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

  public String label() {
    return OptionLabels.of(option);
  }

  /** Takes a control's new value, as the option's text. */
  public void enter(String value) {
    entering = true;
    text.set(value);
    parse();
    entering = false;
  }

  /** Says that a control holds no value at all. The option keeps its last one. */
  public void reject(String reason) {
    error.set(reason);
  }

  /** Gives a control the text now, and whenever it changes other than by {@link #enter}. */
  public void showIn(Consumer<String> control) {
    text.subscribe(
        now -> {
          if (!entering) {
            control.accept(now);
          }
        });
    reloads.subscribe(() -> control.accept(text.get()));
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
    boolean wasWrong = !error.get().isEmpty();
    if (!parse().equals(Optional.of(settings.only(option::equals)))) {
      loading = true;
      text.set(String.join("\n", settings.texts(option)));
      loading = false;
    }
    if (wasWrong && !entering) {
      reloads.set(reloads.get() + 1);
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
      error.set(WindowWording.of(String.valueOf(e.getMessage())));
      return Optional.empty();
    }
  }
}
