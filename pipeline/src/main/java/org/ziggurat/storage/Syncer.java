package org.ziggurat.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * Forces finished files to disk on threads of its own, so that the workers need not wait for the
 * disk. Where a flush covers many small files, it syncs them all at once if it can.
 */
final class Syncer implements AutoCloseable {
  private static final int THREADS = 8;

  /** Bounds both the open files and how far writing may run ahead of the disk. */
  private static final int MOST_PENDING = 64;

  /** A larger file takes longer to write than to force. */
  private static final long SMALL_BYTES = 1 << 20;

  /** So many are forced one by one, so that a small job never waits for others' writes. */
  static final int FEW_FILES = 128;

  private final Path root;
  private final boolean forcesOnce;
  private final @Nullable ExecutorService threads;
  private final Semaphore room = new Semaphore(MOST_PENDING);
  private final Set<Semaphore> pending = ConcurrentHashMap.newKeySet();
  private final Set<Path> changedFolders = ConcurrentHashMap.newKeySet();
  private final Object flushing = new Object();

  /** Stays set: after a failed sync, a second one may succeed although the data is gone. */
  private volatile @Nullable ZigguratException failure;

  private final Object opening = new Object();

  private final AtomicLong smallSinceFlush = new AtomicLong();

  /** Whether the last flush covered many small files, so that the next is likely to. */
  private volatile boolean wereMany;

  private volatile boolean triedOpening;
  private volatile @Nullable UnforcedFiles unforced;

  /**
   * Starts the threads, if it is to sync.
   *
   * @param forcesOnce whether forcing anything empties the drive's whole cache, as on macOS. Files
   *     are then only sent to the drive, and each flush forces once.
   */
  Syncer(Path root, boolean sync, boolean forcesOnce) {
    this.root = root;
    this.forcesOnce = forcesOnce;
    threads =
        sync
            ? Executors.newFixedThreadPool(
                THREADS, Thread.ofPlatform().name("ziggurat-sync-", 0).daemon().factory())
            : null;
  }

  /**
   * Where to add a file of some size that is about to be written under its final name, in place of
   * settling it; null if it must be settled.
   */
  @Nullable UnforcedFiles unforcedFor(long size) {
    if (threads == null || size >= SMALL_BYTES) {
      return null;
    }
    if (smallSinceFlush.incrementAndGet() <= FEW_FILES && !wereMany) {
      return null;
    }
    if (!triedOpening) {
      openFileSystem();
    }
    return unforced;
  }

  private void openFileSystem() {
    synchronized (opening) {
      if (!triedOpening) {
        unforced = UnforcedFiles.below(root);
        triedOpening = true;
      }
    }
  }

  /** Takes over a written file: forces it, closes it, and gives it its final name. */
  void settle(FileChannel channel, Path written, Path name) throws IOException {
    if (threads == null) {
      channel.close();
      rename(written, name);
      return;
    }
    room.acquireUninterruptibly();
    Semaphore done = new Semaphore(0);
    pending.add(done);
    threads.execute(
        () -> {
          try {
            force(channel, written, name);
          } catch (IOException e) {
            failure = ZigguratException.unwritable(name, e);
          } finally {
            pending.remove(done);
            done.release();
            room.release();
          }
        });
    throwIfFailed();
  }

  private void force(FileChannel channel, Path written, Path name) throws IOException {
    try (channel) {
      switch (forcesOnce ? Fsync.send(written) : Fsync.Result.NOT_OPENED) {
        case SENT -> {}
        case NOT_OPENED -> channel.force(false);
        case FAILED -> throw new IOException("the disk did not take its data");
      }
    }
    rename(written, name);
    // Any folder on the way may be new, and a file is only as durable as the path to it.
    for (Path folder = name.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      changedFolders.add(folder);
    }
  }

  void flush() {
    synchronized (flushing) {
      wereMany = smallSinceFlush.getAndSet(0) > FEW_FILES;
      List.copyOf(pending).forEach(Semaphore::acquireUninterruptibly);
      throwIfFailed();
      List<Path> folders = List.copyOf(changedFolders);
      for (Path folder : folders) {
        changedFolders.remove(folder);
        if (!forcesOnce || Fsync.send(folder) != Fsync.Result.SENT) {
          Folders.sync(folder);
        }
      }
      if (forcesOnce && !folders.isEmpty()) {
        Folders.sync(root);
      }
      syncUnforced();
    }
  }

  private void syncUnforced() {
    UnforcedFiles files = unforced;
    try {
      if (files != null) {
        files.sync();
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(root, e);
    }
  }

  private void throwIfFailed() {
    ZigguratException failed = failure;
    if (failed != null) {
      throw failed;
    }
  }

  private static void rename(Path from, Path to) throws IOException {
    if (!from.equals(to)) {
      FileRules.HERE.rename(from, to);
    }
  }

  @Override
  public void close() {
    if (threads != null) {
      threads.close();
    }
    UnforcedFiles files = unforced;
    unforced = null;
    if (files != null) {
      files.close();
    }
  }
}
