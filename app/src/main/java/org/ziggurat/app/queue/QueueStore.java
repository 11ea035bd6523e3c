package org.ziggurat.app.queue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.data.StoredFile;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.QueueItem.State;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Settings;

/**
 * Keeps the queue between runs. Only the first window to open has it, so that two windows never
 * take up the same job.
 */
final class QueueStore {
  private final StoredFile file;
  private final Optional<FileChannel> lock;
  private volatile Properties last = new Properties();

  QueueStore(Path dataFolder) {
    file = new StoredFile(dataFolder.resolve("queue.properties"));
    lock = lock(dataFolder);
  }

  List<QueueItem> read() {
    Properties stored = lock.isPresent() ? file.read() : new Properties();
    List<QueueItem> items = new ArrayList<>();
    for (int i = 0; stored.containsKey(i + ".input"); i++) {
      try {
        items.add(read(stored, i + "."));
      } catch (IllegalArgumentException | SettingsException e) {
        AppLog.failure("An entry of the saved queue is dropped.", e);
      }
    }
    return items;
  }

  private static QueueItem read(Properties stored, String key) {
    RememberedSettings recipe =
        new RememberedSettings(Settings.DEFAULTS, stored.getProperty(key + "folder", ""));
    QueueItem item = new QueueItem(stored.getProperty(key + "input", ""), recipe);
    item.nameProperty().set(stored.getProperty(key + "name", ""));
    item.descriptionProperty().set(stored.getProperty(key + "description", ""));
    item.setReplacing(Boolean.parseBoolean(stored.getProperty(key + "replacing")));
    State state = State.valueOf(stored.getProperty(key + "state", ""));
    item.setState(
        state == State.STOPPING ? State.CANCELLED : state.isQueued() ? State.WAITING : state);
    item.setResuming(state.isQueued());
    if (state == State.FAILED) {
      String sentence = stored.getProperty(key + "problem", "");
      item.problemProperty()
          .set(new Problem(sentence, "The log has the details.", Optional.empty()));
    }
    // A job must not run by itself without one of its settings.
    Consumer<SettingsException> unknown =
        e -> {
          item.problemProperty().set(Problem.of(item.title(), e));
          item.setState(State.FAILED);
        };
    item.settingsProperty().set(StoredFile.getSettings(stored, key + "setting", unknown));
    AppLog.info("Restored: " + item.shownInput() + " to " + item.output());
    return item;
  }

  void write(List<QueueItem> items) {
    if (lock.isEmpty()) {
      return;
    }
    Properties stored = new Properties();
    for (int i = 0; i < items.size(); i++) {
      QueueItem item = items.get(i);
      String key = i + ".";
      stored.setProperty(key + "input", item.shownInput());
      stored.setProperty(key + "folder", item.recipe().folder());
      stored.setProperty(key + "name", item.nameProperty().get());
      stored.setProperty(key + "description", item.descriptionProperty().get());
      stored.setProperty(key + "state", item.state().name());
      stored.setProperty(key + "replacing", Boolean.toString(item.isReplacing()));
      StoredFile.putSettings(stored, key + "setting", item.settings());
      Problem problem = item.problemProperty().get();
      if (problem != null) {
        stored.setProperty(key + "problem", problem.sentence());
      }
    }
    last = stored;
    file.write(stored);
  }

  /** For a job that finishes while the window closes. Any thread may call it. */
  void amendToDone(int index) {
    if (lock.isPresent()) {
      Properties amended = new Properties();
      amended.putAll(last);
      amended.setProperty(index + ".state", State.DONE.name());
      file.write(amended);
    }
  }

  /** Completes once the queue is on disk and another window may have it. */
  CompletableFuture<Void> close() {
    return file.written().thenRun(() -> lock.ifPresent(QueueStore::release));
  }

  private static Optional<FileChannel> lock(Path folder) {
    FileChannel channel = null;
    try {
      Files.createDirectories(folder);
      channel =
          FileChannel.open(
              folder.resolve("queue.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() != null) {
        return Optional.of(channel);
      }
      AppLog.info("Another window has the saved queue, so this one's will not be saved.");
    } catch (IOException | OverlappingFileLockException e) {
      AppLog.failure("This window's queue will not be saved.", e);
    }
    Optional.ofNullable(channel).ifPresent(QueueStore::release);
    return Optional.empty();
  }

  private static void release(FileChannel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      AppLog.failure("Cannot release the queue's lock.", e);
    }
  }
}
