package org.ziggurat.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;

/** An immutable choice of {@link Options}. What is not set is left to the planner. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(Map.of());

  /** Values are kept as text, so that each has passed its parser and can be stored as it is. */
  private final Map<Option<?>, List<String>> texts;

  private Settings(Map<Option<?>, List<String>> texts) {
    this.texts = texts;
  }

  /**
   * Reads what {@link #toArguments()} gives: {@code --name=value}, or {@code --name} for a flag.
   *
   * @throws SettingsException for an unknown name or a malformed value
   */
  public static Settings parse(List<String> arguments) {
    Settings settings = DEFAULTS;
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      Option<?> option =
          Options.named(parts[0].startsWith("--") ? parts[0].substring(2) : "")
              .orElseThrow(() -> new SettingsException("There is no option " + parts[0] + "."));
      String absent = option.arity() == Option.Arity.FLAG ? "true" : "";
      settings = settings.withText(option, parts.length == 2 ? parts[1] : absent);
    }
    return settings;
  }

  /** Sets an option; for one that may be repeated, adds a value. */
  public <T> Settings with(Option<T> option, T value) {
    return withText(option, option.format(value));
  }

  /**
   * As {@link #with}, from text as a user typed it.
   *
   * @throws SettingsException if the text is malformed
   */
  public <T> Settings withText(Option<T> option, String text) {
    String canonical = option.format(option.parse(text));
    if (option.arity() == Option.Arity.FLAG && canonical.equals("false")) {
      return without(option);
    }
    List<String> values = new ArrayList<>();
    if (option.arity() == Option.Arity.MANY) {
      values.addAll(texts(option));
    }
    values.add(canonical);
    Map<Option<?>, List<String>> changed = new HashMap<>(texts);
    changed.put(option, List.copyOf(values));
    return new Settings(changed);
  }

  /** These settings, with each option that {@code other} sets taken from there. */
  public Settings withAll(Settings other) {
    Map<Option<?>, List<String>> changed = new HashMap<>(texts);
    changed.putAll(other.texts);
    return new Settings(changed);
  }

  /** These settings, with the preset's choice for each option that they leave out. */
  public Settings withPresetApplied() {
    return get(Options.PRESET).map(preset -> preset.settings().withAll(this)).orElse(this);
  }

  public Settings without(Option<?> option) {
    return only(each -> each != option);
  }

  /** Keeps the options that pass a test, such as those of one group. */
  public Settings only(Predicate<Option<?>> keep) {
    Map<Option<?>, List<String>> changed = new HashMap<>(texts);
    changed.keySet().removeIf(keep.negate());
    return new Settings(changed);
  }

  public boolean has(Option<?> option) {
    return texts.containsKey(option);
  }

  /** The option's value; the last one, if it may be repeated. */
  public <T> Optional<T> get(Option<T> option) {
    return has(option) ? Optional.of(option.parse(texts(option).getLast())) : Optional.empty();
  }

  public <T> List<T> getAll(Option<T> option) {
    return texts(option).stream().map(option::parse).toList();
  }

  public List<String> texts(Option<?> option) {
    return texts.getOrDefault(option, List.of());
  }

  /** The command-line arguments that give these settings, not quoted for any shell. */
  public List<String> toArguments() {
    List<String> arguments = new ArrayList<>();
    for (Option<?> option : Options.all()) {
      for (String text : texts(option)) {
        arguments.add(
            option.arity() == Option.Arity.FLAG ? option.toString() : option + "=" + text);
      }
    }
    return List.copyOf(arguments);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && texts.equals(settings.texts);
  }

  @Override
  public int hashCode() {
    return texts.hashCode();
  }

  @Override
  public String toString() {
    return String.join(" ", toArguments());
  }
}
