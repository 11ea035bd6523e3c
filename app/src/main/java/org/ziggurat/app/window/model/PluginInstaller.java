package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.error.CancelledException;
import org.ziggurat.plugin.DownloadMonitor;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Release;

/** Gets a missing plug-in: by downloading it, or from a copy that the user points to. */
public final class PluginInstaller {
  private final Environment environment;
  private final Consumer<Plugin> onInstalled;
  private final Background thread = new Background("plug-ins", Platform::runLater);
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final DoubleProperty fraction = new SimpleDoubleProperty();
  private final StringProperty error = new SimpleStringProperty("");
  private Consumer<Problem> onFailure = _ -> {};
  private volatile boolean cancelled;

  PluginInstaller(Environment environment, Consumer<Plugin> onInstalled) {
    this.environment = environment;
    this.onInstalled = onInstalled;
  }

  public ReadOnlyBooleanProperty busyProperty() {
    return busy;
  }

  /** How much of the download has arrived, from 0 to 1. */
  public ReadOnlyDoubleProperty fractionProperty() {
    return fraction;
  }

  /** Why the last attempt failed, or empty. */
  public ReadOnlyStringProperty errorProperty() {
    return error;
  }

  public Optional<Release> release(Plugin plugin) {
    return environment.releases().apply(plugin);
  }

  public void download(Plugin plugin, Release release) {
    DownloadMonitor monitor =
        new DownloadMonitor() {
          @Override
          public void progress(long bytes, long totalBytes) {
            Platform.runLater(() -> fraction.set((double) bytes / (double) totalBytes));
          }

          @Override
          public boolean isCancelled() {
            return cancelled;
          }
        };
    install(plugin, () -> environment.plugins().download(plugin, release, monitor));
  }

  public void chooseJar(Plugin plugin) {
    environment.desktop().chooseFiles("Choose the " + plugin.title() + " jar").stream()
        .findFirst()
        .ifPresent(jar -> install(plugin, () -> environment.plugins().use(plugin, jar)));
  }

  public void chooseFolder(Plugin plugin) {
    environment
        .desktop()
        .chooseFolder("Choose a Fiji or QuPath folder, or a folder of jars")
        .ifPresent(folder -> install(plugin, () -> environment.plugins().use(plugin, folder)));
  }

  /** Shows which copy is in use, with the ways to get one. */
  void ask(Plugin plugin, Messages messages) {
    thread.call(
        () -> environment.plugins().find(plugin),
        inUse -> messages.ask(prompt(plugin, inUse, messages)),
        failure -> messages.report(Problem.of(plugin.title(), failure)));
  }

  private Prompt prompt(Plugin plugin, Optional<Installation> inUse, Messages messages) {
    // Away from a file's own offer, nothing else shows how an installation goes.
    BiFunction<String, Runnable, Action> reported =
        (label, start) ->
            new Action(
                label,
                () -> {
                  start.run();
                  if (busy.get()) {
                    messages.tell(
                        Note.Tone.INFO,
                        "Getting " + plugin.title() + "…",
                        new Action("Cancel", this::cancel));
                    onFailure = messages::report;
                  }
                });
    List<Action> answers = new ArrayList<>(List.of(Prompt.CLOSE));
    if (inUse.isPresent()) {
      answers.add(new Action("Forget it", () -> forget(plugin, messages)));
    }
    answers.add(reported.apply("Use a jar…", () -> chooseJar(plugin)));
    answers.add(reported.apply("Use Fiji's or QuPath's…", () -> chooseFolder(plugin)));
    release(plugin)
        .filter(_ -> inUse.isEmpty())
        .ifPresent(
            release -> answers.add(reported.apply("Download", () -> download(plugin, release))));
    String state =
        inUse
            .map(copy -> "Version " + copy.version() + " is in use, from " + copy.location() + ".")
            .orElse("It is not installed. It reads the formats that are not built in.");
    return Prompt.asking(
        plugin.title(), state + "\n\n" + plugin.licence(), answers.toArray(Action[]::new));
  }

  private void forget(Plugin plugin, Messages messages) {
    thread.call(
        () -> {
          environment.plugins().forget(plugin);
          return plugin;
        },
        _ -> ask(plugin, messages),
        failure -> messages.report(Problem.of(plugin.title(), failure)));
  }

  public void cancel() {
    cancelled = true;
  }

  private void install(Plugin plugin, Supplier<Installation> work) {
    cancelled = false;
    onFailure = problem -> error.set(problem.sentence());
    error.set("");
    fraction.set(0);
    busy.set(true);
    thread.call(
        work,
        installation -> {
          busy.set(false);
          AppLog.info(
              "Using "
                  + plugin.title()
                  + " "
                  + installation.version()
                  + " at "
                  + installation.location());
          onInstalled.accept(plugin);
        },
        failure -> {
          busy.set(false);
          if (!(failure instanceof CancelledException)) {
            onFailure.accept(Problem.of(plugin.title(), failure));
          }
        });
  }
}
