package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.natives.OperatingSystem;

/** Where systems differ over names, and over renaming or deleting an open file. */
public enum FileRules {
  POSIX,
  WINDOWS;

  public static final FileRules HERE =
      OperatingSystem.HERE == OperatingSystem.WINDOWS ? WINDOWS : POSIX;

  /** Names that Windows silently shortens. */
  private static final String SHORTENED = ".*[^. ][. ]+";

  /** What Windows has in no name, and a space at the end, which it drops. */
  private static final String FORBIDDEN = "(?s).*([<>:\"\\\\|?*\\x00-\\x1f].*| )";

  /** The pauses double up to this, and so add up to about five seconds. */
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(2560);

  interface Attempt {
    void run() throws IOException;
  }

  /** Renames in one step, over any file of that name. */
  public void rename(Path from, Path to) throws IOException {
    persist(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
  }

  /** Deletes a file or an empty folder, if it is there. */
  public void delete(Path path) throws IOException {
    persist(() -> Files.deleteIfExists(path));
  }

  /**
   * Windows refuses to delete or rename a file that is open, or the folder that holds it, and virus
   * scanners and the search index open every new file for a moment.
   */
  void persist(Attempt attempt) throws IOException {
    for (Duration pause = Duration.ofMillis(10); ; pause = pause.multipliedBy(2)) {
      try {
        attempt.run();
        return;
      } catch (FileSystemException e) {
        if (this == POSIX || e instanceof NoSuchFileException) {
          throw e;
        }
        if (pause.compareTo(LONGEST_PAUSE) > 0) {
          throw isInUse(e) ? inUse(e) : e;
        }
        LockSupport.parkNanos(pause.toNanos());
      }
    }
  }

  /** A folder that holds an open file gives "access denied", and the file itself has no type. */
  private static boolean isInUse(FileSystemException failure) {
    return failure instanceof AccessDeniedException
        || failure.getClass() == FileSystemException.class;
  }

  private static FileSystemException inUse(FileSystemException cause) {
    FileSystemException failure =
        new FileSystemException(
            cause.getFile(), null, "another program has it open, or it is protected");
    failure.initCause(cause);
    return failure;
  }

  /** Whether a name leads to a file of that name. */
  boolean allows(String name) {
    return this == POSIX || !(isReserved(name) || name.matches(FORBIDDEN));
  }

  private static boolean isReserved(String name) {
    return FileNames.isWindowsDevice(name) || name.matches(SHORTENED);
  }

  /** Refuses an output whose name, or that of a folder above it, would lead somewhere else. */
  public void requireUsableName(StoragePath output) {
    if (this == POSIX || output.localPath().isEmpty()) {
      return;
    }
    for (Path part : output.onDisk()) {
      String name = part.toString();
      if (isReserved(name)) {
        throw new ZigguratException(
            output + " has a name that Windows reserves, \"" + name + "\"; choose another.");
      }
    }
  }
}
