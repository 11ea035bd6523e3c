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
import java.util.OptionalDouble;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.data.StoredFile;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/**
 * Keeps the queue between runs. Only the first window to open has it, so that two windows never run
 * the same job.
 */
final class QueueStore {
  private final StoredFile file;
  private final Optional<FileChannel> lock;
  private volatile Properties last = new Properties();

  /** Without a folder, it keeps nothing. */
  QueueStore(Optional<Path> dataFolder) {
    file = new StoredFile(dataFolder.orElse(Path.of("")).resolve("queue.properties"));
    lock = dataFolder.flatMap(QueueStore::lock);
  }

  List<QueueEntry> read() {
    Properties stored = lock.isPresent() ? file.read() : new Properties();
    List<QueueEntry> entries = new ArrayList<>();
    for (int i = 0; stored.containsKey(i + ".input"); i++) {
      try {
        entries.add(read(stored, i + "."));
      } catch (IllegalArgumentException | ZigguratException e) {
        AppLog.failure("An entry of the saved queue is dropped.", e);
      }
    }
    return entries;
  }

  private static QueueEntry read(Properties stored, String key) {
    QueueEntry entry =
        new QueueEntry(
            new Location(stored.getProperty(key + "input", "")),
            new RememberedSettings(Settings.DEFAULTS, stored.getProperty(key + "folder", "")));
    entry.setName(stored.getProperty(key + "name", ""));
    entry.setStem(stored.getProperty(key + "stem", ""));
    if (stored.containsKey(key + "seconds")) {
      entry.seconds =
          OptionalDouble.of(Double.parseDouble(stored.getProperty(key + "seconds", "")));
      entry.counters = stored.getProperty(key + "counters", "");
    }
    entry.setDescription(stored.getProperty(key + "description", ""));
    entry.replacing = Boolean.parseBoolean(stored.getProperty(key + "replacing"));
    State state = State.valueOf(stored.getProperty(key + "state", ""));
    entry.setState(
        state == State.STOPPING ? State.CANCELLED : state.isQueued() ? State.WAITING : state);
    entry.resuming = state.isQueued();
    if (state == State.FAILED) {
      String sentence = stored.getProperty(key + "problem", "");
      entry.setProblem(new Problem(sentence, "The log has the details.", Optional.empty()));
    }
    // A job with a setting that this version does not know must not run without it.
    Consumer<SettingsException> unknown =
        e -> {
          entry.setProblem(Problem.of(entry.title(), e));
          entry.setState(State.FAILED);
        };
    entry.setSettings(StoredFile.getSettings(stored, key + "setting", unknown));
    AppLog.info("Restored: " + entry.input() + " to " + entry.output());
    return entry;
  }

  void write(List<QueueEntry> entries) {
    if (lock.isEmpty()) {
      return;
    }
    Properties stored = new Properties();
    for (int i = 0; i < entries.size(); i++) {
      QueueEntry entry = entries.get(i);
      String key = i + ".";
      stored.setProperty(key + "input", entry.input().toString());
      stored.setProperty(key + "folder", entry.remembered().folder());
      stored.setProperty(key + "name", entry.name());
      stored.setProperty(key + "description", entry.description());
      stored.setProperty(key + "state", entry.state().name());
      stored.setProperty(key + "replacing", Boolean.toString(entry.replacing));
      if (!entry.stem().isEmpty()) {
        stored.setProperty(key + "stem", entry.stem());
      }
      if (entry.seconds.isPresent()) {
        stored.setProperty(key + "seconds", Double.toString(entry.seconds.getAsDouble()));
        stored.setProperty(key + "counters", entry.counters);
      }
      StoredFile.putSettings(stored, key + "setting", entry.settings());
      entry.problem().ifPresent(problem -> stored.setProperty(key + "problem", problem.sentence()));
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
