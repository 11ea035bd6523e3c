package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.natives.OperatingSystem;

/**
 * Files that were closed without being forced, and that one sync of their whole file system makes
 * durable. That also waits for what other programs have written there, so it is only for many small
 * files.
 */
final class UnforcedFiles implements AutoCloseable {
  /** Writers wait once this much is not yet on disk, since a stop would lose it. */
  static final long MOST_BYTES = 256L << 20;

  /** What the smallest file counts as: a block of its own, and its name and inode. */
  private static final long LEAST_BYTES = 16 << 10;

  /** Shares and FUSE may return from {@code syncfs} before the server's disk has the data. */
  private static final Set<String> TRUSTED_TYPES = Set.of("ext4", "xfs", "btrfs");

  /** A file system that is open. It reports every write that has failed since it was opened. */
  interface FileSystem extends AutoCloseable {
    void sync() throws IOException;

    @Override
    void close();
  }

  private final FileSystem fileSystem;
  private final AtomicLong bytes = new AtomicLong();

  /** Stays set: after a failed sync, a second one may succeed although the data is gone. */
  private @Nullable IOException failure;

  UnforcedFiles(FileSystem fileSystem) {
    this.fileSystem = fileSystem;
  }

  /** Null where syncing a folder's file system promises less than forcing each file does. */
  static @Nullable UnforcedFiles below(Path root) {
    try {
      return OperatingSystem.HERE == OperatingSystem.LINUX
              && isTrusted(System.getProperty("os.version"), Files.getFileStore(root).type())
          ? new UnforcedFiles(Fsync.openFileSystem(root))
          : null;
    } catch (IOException _) {
      return null; // Each file is forced, which works everywhere.
    }
  }

  /** Before Linux 5.8, {@code syncfs} reported no failed write. */
  static boolean isTrusted(String kernel, String type) {
    Matcher version = Pattern.compile("(\\d{1,4})\\.(\\d{1,3})").matcher(kernel);
    return TRUSTED_TYPES.contains(type)
        && version.lookingAt()
        && Integer.parseInt(version.group(1)) * 1000 + Integer.parseInt(version.group(2)) >= 5008;
  }

  /** Counts a file that has been written and closed, all after this object was made. */
  void add(long size) throws IOException {
    if (bytes.addAndGet(Math.max(size, LEAST_BYTES)) > MOST_BYTES) {
      syncIfOver(MOST_BYTES);
    }
  }

  /** Makes durable the files that were added before this call. */
  void sync() throws IOException {
    syncIfOver(0);
  }

  private synchronized void syncIfOver(long limit) throws IOException {
    if (failure != null) {
      throw failure;
    }
    long covered = bytes.get();
    if (covered <= limit) {
      return;
    }
    try {
      fileSystem.sync();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
    bytes.addAndGet(-covered);
  }

  @Override
  public void close() {
    fileSystem.close();
  }
}
