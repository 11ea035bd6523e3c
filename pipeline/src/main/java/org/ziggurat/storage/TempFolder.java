package org.ziggurat.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A folder that is deleted after use, and by a later run if its process is killed. A lock file
 * shows that it is Ziggurat's, and whether it is still in use.
 */
public final class TempFolder implements AutoCloseable {
  private static final String LOCK = ".ziggurat-lock";

  private static final Duration LONGEST_IDLE = Duration.ofDays(1);

  /** All that the engine puts in a scratch store. */
  private static final List<String> SCRATCH = List.of("residues", "spill", Folders.MEASUREMENTS);

  private final Path path;
  private final LockFile lock;

  private TempFolder(Path path, LockFile lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Takes a folder that the caller has just made. */
  public static TempFolder in(Path created) throws IOException {
    Path real = created.toRealPath();
    LockFile lock =
        LockFile.tryAcquire(real.resolve(LOCK))
            .orElseThrow(() -> new IOException("another process has taken " + real));

    lock.write(MachineId.ID);
    return new TempFolder(real, lock);
  }

  /** A new folder for a scratch store, which only its owner may read. */
  public static TempFolder forScratch(Path parent, String prefix) throws IOException {
    for (int tries = 1; ; tries++) {
      Path created = Files.createTempDirectory(parent, prefix);
      try {
        return in(created);
      } catch (IOException e) {
        // Until it is locked, another run may take it for abandoned.
        if (tries == 3) {
          throw e;
        }
      }
    }
  }

  /**
   * Takes over a folder that a killed run left; nothing if it is in use, or is someone else's.
   *
   * @param isShortLived whether it is only ever in use for moments, so that a free lock is proof
   *     enough
   */
  public static Optional<TempFolder> ifAbandoned(Path folder, boolean isShortLived)
      throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Files.isWritable(folder)) {
      return Optional.empty();
    }
    if (!Files.exists(folder.resolve(LOCK))) {
      Folders.deleteIfEmpty(folder); // Its run was killed as it made it.
      return Optional.empty();
    }
    Path real = folder.toRealPath();
    LockFile lock = LockFile.tryAcquire(real.resolve(LOCK)).orElse(null);
    if (lock == null) {
      return Optional.empty();
    }
    // A share's locks may not reach other machines, so their folders are left for a day.
    boolean isFromHere = lock.isEnforced() && List.of("", MachineId.ID).contains(lock.read());
    if (isShortLived
        || isFromHere
        || lastChange(real).isBefore(Instant.now().minus(LONGEST_IDLE))) {
      return Optional.of(new TempFolder(real, lock));
    }
    lock.close();
    return Optional.empty();
  }

  private static Instant lastChange(Path folder) throws IOException {
    Instant last = Instant.EPOCH;
    for (Path entry : Folders.list(folder)) {
      Instant changed = Files.getLastModifiedTime(entry, NOFOLLOW_LINKS).toInstant();
      last = changed.isAfter(last) ? changed : last;
    }
    return last;
  }

  /** Deletes the scratch folders that killed runs left, as far as this user may. */
  public static void deleteAbandoned(Path parent, String prefix) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, prefix + "*")) {
      for (Path folder : folders) {
        Optional<TempFolder> abandoned = ifAbandoned(folder, false);
        if (abandoned.isPresent()) {
          abandoned.get().deleteScratch();
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // They only waste space.
    }
  }

  public Path path() {
    return path;
  }

  /** Deletes the folder with the scratch store in it. */
  public void deleteScratch() throws IOException {
    try (lock) {
      for (String key : SCRATCH) {
        Folders.delete(path.resolve(key));
      }
    }
    delete();
  }

  /** Deletes the folder, which its user has emptied. What others have put there stays. */
  public void delete() throws IOException {
    lock.close();
    Files.deleteIfExists(path.resolve(LOCK));
    Folders.deleteIfEmpty(path);
  }

  /** Leaves the folder to a later run, unless it has been deleted. */
  @Override
  public void close() throws IOException {
    lock.close();
  }
}
