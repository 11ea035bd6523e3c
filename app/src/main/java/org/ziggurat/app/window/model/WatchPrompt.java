package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.app.watch.WatchSettings;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** File > Watch Folder: sets up a watch, or shows the one that is running and offers to stop it. */
public final class WatchPrompt {
  private final MainModel model;
  private final Path folder;
  private final Path output;
  private final StringProperty settle =
      new SimpleStringProperty(WatchSettings.spellSettle(WatchSettings.USUAL_SETTLE));
  private final List<OptionField> fields;
  private Settings settings;

  private WatchPrompt(MainModel model, Path folder, Path output) {
    this.model = model;
    this.folder = folder;
    this.output = output;
    settings = model.preferences().rememberedProperty().get().settings();
    fields =
        Stream.of(Options.PRESET, Options.FORMAT, Options.COMPRESSION)
            .map(option -> new OptionField(option, this::set))
            .toList();
    fields.forEach(field -> field.load(settings));
  }

  public static void ask(MainModel model) {
    WatchSettings running = model.watch().watchedProperty().get();
    if (running != null) {
      showRunning(model, running);
      return;
    }
    Optional<Path> folder = model.desktop().chooseFolder("Watch this folder");
    folder
        .flatMap(_ -> model.desktop().chooseFolder("Save the results in"))
        .ifPresent(output -> new WatchPrompt(model, folder.orElseThrow(), output).ask(""));
  }

  private static void showRunning(MainModel model, WatchSettings running) {
    String pause = model.watch().pauseProperty().get();
    model
        .messages()
        .ask(
            Prompt.warning(
                pause.isEmpty() ? "A folder is being watched" : "The watch is paused",
                (pause
                        + "\n\n"
                        + describe(running.folder(), running.output(), running.conversion()))
                    .strip(),
                new Action("Keep watching", () -> {}),
                new Action("Stop watching", model.watch()::stop)));
  }

  private static String describe(Path folder, Path output, Settings shown) {
    return "Each acquisition in %s is converted into %s and verified, while this window is open.%s"
        .formatted(folder, output, shown.equals(Settings.DEFAULTS) ? "" : " Options: " + shown);
  }

  private void set(Option<?> option, Settings value) {
    settings = settings.without(option).withAll(value);
  }

  private void ask(String error) {
    Settings others =
        settings.without(Options.PRESET).without(Options.FORMAT).without(Options.COMPRESSION);
    String text =
        describe(folder, output, others)
            + "\n\n"
            + (error.isEmpty() ? "" : error + "\n\n")
            + "Seconds without a change, after which an acquisition counts as complete:";
    List<Action> answers = List.of(Prompt.CANCEL, new Action("Watch", this::start));
    model
        .messages()
        .ask(new Prompt("Watch a folder", text, "", Optional.of(settle), fields, answers, false));
  }

  private void start() {
    if (fields.stream().anyMatch(field -> !field.errorProperty().get().isEmpty())) {
      ask("");
      return;
    }
    try {
      Duration time = WatchSettings.parseSettle(settle.get());
      model.watch().start(new WatchSettings(folder, output, settings, time));
    } catch (SettingsException e) {
      ask(String.valueOf(e.getMessage()));
    }
  }
}
