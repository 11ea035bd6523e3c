package org.ziggurat.app.watch;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.error.ZigguratException;

/** Keeps a second watch out of an output folder, until this one is closed or its process ends. */
record WatchLock(Path file, FileChannel channel) implements AutoCloseable {
  /** Closing any channel to a file drops the process's lock, so it must not open a second. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  static WatchLock acquire(Path output) {
    Path file = output.resolve(WatchState.FOLDER).resolve("lock");
    ZigguratException taken =
        new ZigguratException(
            "Another watch is writing into " + output + "; stop it, or choose another folder.");
    if (!HELD.add(file)) {
      throw taken;
    }
    WatchLock lock;
    try {
      Files.createDirectories(output.resolve(WatchState.FOLDER));
      lock =
          new WatchLock(
              file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    } catch (IOException e) {
      HELD.remove(file);
      throw ZigguratException.unwritable(file, e);
    }
    if (lock.isTakenElsewhere()) {
      lock.close();
      throw taken;
    }
    return lock;
  }

  private boolean isTakenElsewhere() {
    try {
      return channel.tryLock() == null;
    } catch (IOException _) {
      return false; // This share has no locks. Each output still has a lease of its own.
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      AppLog.failure("Cannot release " + file, e);
    } finally {
      HELD.remove(file);
    }
  }
}
