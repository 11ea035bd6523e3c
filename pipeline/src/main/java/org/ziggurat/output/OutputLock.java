package org.ziggurat.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps other conversions, in this process or another, out of an output. It dies with the process.
 */
final class OutputLock implements AutoCloseable {
  /**
   * Closing any channel to a file drops the process's lock on it, so threads settle things here.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private OutputLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Nothing if another conversion holds the lock. */
  static Optional<OutputLock> tryAcquire(Path file) throws IOException {
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    OutputLock lock;
    try {
      lock =
          new OutputLock(
              file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    } catch (IOException e) {
      HELD.remove(file);
      throw e;
    }
    if (lock.isTakenElsewhere() || !Files.exists(file)) {
      lock.close();
      return Optional.empty();
    }
    return Optional.of(lock);
  }

  private boolean isTakenElsewhere() {
    try {
      return channel.tryLock() == null;
    } catch (IOException _) {
      // Some cluster file systems are mounted without locks. Converting there matters more.
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    if (channel.isOpen()) {
      try {
        channel.close();
      } finally {
        HELD.remove(file);
      }
    }
  }
}
