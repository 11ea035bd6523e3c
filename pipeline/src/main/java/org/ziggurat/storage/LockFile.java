package org.ziggurat.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The operating system's lock on a file, which is released when its process ends. */
public final class LockFile implements AutoCloseable {
  /**
   * The files that this process has locked. Closing any channel to a file drops the process's lock,
   * so a second thread must be refused before it opens one.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;
  private boolean isEnforced = true;

  private LockFile(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Locks a file, which is made if it is absent; nothing if another holds the lock. */
  public static Optional<LockFile> tryAcquire(Path file) throws IOException {
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    LockFile lock;
    try {
      lock = new LockFile(file, FileChannel.open(file, CREATE, READ, WRITE));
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
    } catch (OverlappingFileLockException _) {
      return true;
    } catch (IOException _) {
      isEnforced = false;
      return false;
    }
  }

  /** Writes a line of text, through the lock's own channel since another would drop the lock. */
  void write(String text) throws IOException {
    channel.write(UTF_8.encode(text), 0);
  }

  String read() throws IOException {
    ByteBuffer text = ByteBuffer.allocate(256);
    channel.read(text, 0);
    return UTF_8.decode(text.flip()).toString();
  }

  /** False on a file system that is mounted without locks, as some clusters' are. */
  public boolean isEnforced() {
    return isEnforced;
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
