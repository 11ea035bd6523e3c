package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.ziggurat.error.ZigguratException;

/** Where systems differ over names and renaming. */
public enum FileRules {
  POSIX,
  WINDOWS;

  public static final FileRules HERE =
      System.getProperty("os.name", "").startsWith("Windows") ? WINDOWS : POSIX;

  /** Names that Windows takes for devices, with any ending, or silently shortens. */
  private static final String RESERVED =
      "(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9])(\\..*)?|.*[^.]\\.+";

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

  /**
   * Windows refuses to rename a file that is open, or the folder that holds it, and virus scanners
   * and the search index open every new file for a moment.
   */
  void persist(Attempt attempt) throws IOException {
    for (Duration pause = Duration.ofMillis(10); ; pause = pause.multipliedBy(2)) {
      try {
        attempt.run();
        return;
      } catch (FileSystemException e) {
        if (this == POSIX
            || e instanceof NoSuchFileException
            || pause.compareTo(LONGEST_PAUSE) > 0) {
          throw e;
        }
        LockSupport.parkNanos(pause.toNanos());
      }
    }
  }

  /** Whether a name leads to a file of that name. */
  boolean allows(String name) {
    return this == POSIX || !(name.matches(RESERVED) || name.matches(FORBIDDEN));
  }

  /** Refuses an output whose name would not lead to a file of that name. */
  public void requireUsableName(StoragePath output) {
    if (this == WINDOWS && output.fileName().matches(RESERVED)) {
      throw new ZigguratException(output + " is a name that Windows reserves; choose another.");
    }
  }
}
