package org.ziggurat.app.window.model;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.data.StoredFile;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.watch.FolderWatch;
import org.ziggurat.app.watch.WatchListener;
import org.ziggurat.app.watch.WatchSettings;
import org.ziggurat.error.SettingsException;

/** The window's watched folder, if it has one. It is taken up again at the next start. */
public final class WatchModel {
  private final JobQueue queue;
  private final Messages messages;
  private final DesktopServices desktop;
  private final StoredFile file;
  private final Background thread = new Background("watch", Platform::runLater);
  private final ObjectProperty<@Nullable WatchSettings> watched = new SimpleObjectProperty<>();
  private final StringProperty pause = new SimpleStringProperty("");

  /** Completed to stop the watch, which may not have finished starting. */
  private CompletableFuture<Void> stop = new CompletableFuture<>();

  WatchModel(Path dataFolder, JobQueue queue, Messages messages, DesktopServices desktop) {
    this.queue = queue;
    this.messages = messages;
    this.desktop = desktop;
    file = new StoredFile(dataFolder.resolve("watch.properties"));
    Properties stored = file.read();
    try {
      if (stored.containsKey("folder")) {
        run(
            new WatchSettings(
                Path.of(stored.getProperty("folder", "")),
                Path.of(stored.getProperty("output", "")),
                StoredFile.getSettings(
                    stored,
                    "setting",
                    unknown -> {
                      throw unknown;
                    }),
                WatchSettings.parseSettle(stored.getProperty("settle", ""))));
      }
    } catch (SettingsException | InvalidPathException e) {
      messages.report(Problem.of("the watched folder", e));
    }
  }

  /** What is being watched, or null. */
  public ReadOnlyObjectProperty<@Nullable WatchSettings> watchedProperty() {
    return watched;
  }

  /** Why the watch's jobs are held; empty while they are not. */
  public ReadOnlyStringProperty pauseProperty() {
    return pause;
  }

  /** Starts a watch, in place of any other. */
  void start(WatchSettings settings) {
    Properties stored = new Properties();
    stored.setProperty("folder", settings.folder().toString());
    stored.setProperty("output", settings.output().toString());
    stored.setProperty("settle", WatchSettings.spellSettle(settings.settle()));
    StoredFile.putSettings(stored, "setting", settings.conversion());
    file.write(stored);
    run(settings);
  }

  private void run(WatchSettings settings) {
    stop.complete(null);
    CompletableFuture<Void> own = new CompletableFuture<>();
    stop = own;
    watched.set(settings);
    pause.set("");
    thread.call(
        () -> watch(settings, own),
        _ -> {},
        failure -> {
          if (!own.isDone()) {
            watched.set(null);
            messages.report(Problem.of("the watched folder", failure));
          }
        });
  }

  private WatchSettings watch(WatchSettings settings, CompletableFuture<Void> until) {
    try (FolderWatch watch = new FolderWatch(settings, queue, Platform::runLater, new Notices())) {
      CompletableFuture<Void> _ = until.thenRun(watch::stop);
      Platform.runLater(() -> messages.tell(Note.Tone.INFO, "Watching " + settings.folder() + "."));
      watch.run();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return settings;
  }

  /** Stops for good. The job in hand is cancelled, and resumes if the folder is watched again. */
  public void stop() {
    stop.complete(null);
    watched.set(null);
    pause.set("");
    file.write(new Properties());
  }

  /** Stops until the next start. Completes when the watch has given up its output folder. */
  CompletableFuture<Void> close() {
    stop.complete(null);
    return CompletableFuture.allOf(thread.drained(), file.written());
  }

  private final class Notices implements WatchListener {
    @Override
    public void paused(String reason) {
      Platform.runLater(
          () -> {
            pause.set(reason);
            messages.tell(Note.Tone.DANGER, "The watch is paused. " + reason);
            desktop.notifyIfAway("The watch is paused", reason);
          });
    }

    @Override
    public void resumed() {
      Platform.runLater(
          () -> {
            pause.set("");
            messages.tell(Note.Tone.SUCCESS, "The watch has resumed.");
          });
    }

    @Override
    public void warn(String sentence) {
      AppLog.info(sentence);
      Platform.runLater(() -> messages.tell(Note.Tone.WARNING, sentence));
    }
  }
}
