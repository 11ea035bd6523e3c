package org.ziggurat.util.natives;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * Finds a place from which a native library loads: the temporary folder, or else one of the user's
 * own. The library lies in a new folder there that only its owner may enter, and only until it is
 * loaded.
 */
public final class NativeFolders {
  /** Unpacks a library into an empty folder, and loads it. */
  public interface Loader<T> {
    T load(Path folder) throws IOException;
  }

  private static final String PREFIX = "ziggurat-native-";

  /** Far longer than it takes to unpack a library and load it. */
  private static final Duration LOADING_TIME = Duration.ofMinutes(10);

  private NativeFolders() {}

  /**
   * Tries a loader in one place after another.
   *
   * @param library its name, for the message
   * @throws ZigguratException if it fails in all of them
   */
  public static <T> T load(String library, Loader<T> loader) {
    String temporary = System.getProperty("java.io.tmpdir");
    try {
      return loadBelow(Path.of(temporary), loader);
    } catch (IOException | LinkageError | IllegalArgumentException first) {
      for (Path place : otherPlaces()) {
        try {
          if (Files.notExists(place)) {
            Files.createDirectory(place);
          }
          return loadBelow(place, loader);
        } catch (IOException | LinkageError | IllegalArgumentException e) {
          first.addSuppressed(e);
        }
      }
      throw new ZigguratException(
          "The native library for %s loads neither from the temporary folder %s (%s) nor from your"
                  .formatted(library, temporary, reason(first))
              + " cache folder; set TMPDIR to a folder that has room and from which programs may"
              + " run.",
          first);
    }
  }

  /** Copies a resource into a folder, under the last part of its name. */
  public static Path unpack(Class<?> owner, String resource, Path folder) throws IOException {
    try (InputStream packed = owner.getResourceAsStream(resource)) {
      Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
      Files.copy(Objects.requireNonNull(packed, resource), file);
      return file;
    }
  }

  private static <T> T loadBelow(Path place, Loader<T> loader) throws IOException {
    if (OperatingSystem.HERE == OperatingSystem.WINDOWS) {
      deleteLeftOver(place);
    }
    Path folder = Files.createTempDirectory(place, PREFIX).toAbsolutePath();
    try {
      requireRunnable(folder);
      return loader.load(folder);
    } finally {
      delete(folder);
    }
  }

  /** Some libraries can be asked to load only once, so a full or noexec disk is ruled out first. */
  private static void requireRunnable(Path folder) throws IOException {
    Path trial = Files.write(folder.resolve("trial"), new byte[1]);
    if (trial.toFile().setExecutable(true) && !Files.isExecutable(trial)) {
      throw new IOException("programs may not run from it");
    }
  }

  /**
   * Windows cannot delete a library until the process that loaded it has ended, so a later process
   * does. One that is still in use stays.
   */
  static void deleteLeftOver(Path place) throws IOException {
    long latest = System.currentTimeMillis() - LOADING_TIME.toMillis();
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(place, PREFIX + "[0-9]*")) {
      for (Path folder : folders) {
        if (folder.toFile().lastModified() < latest) {
          delete(folder);
        }
      }
    }
  }

  /** Deletes a folder of libraries as far as it can. */
  private static void delete(Path folder) {
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
        boolean _ = file.delete();
      }
      boolean _ = folder.toFile().delete();
    }
  }

  /** Java itself ignores TMPDIR on Linux. */
  private static List<Path> otherPlaces() {
    List<Path> places = new ArrayList<>();
    for (String variable : List.of("TMPDIR", "XDG_CACHE_HOME", "LOCALAPPDATA")) {
      add(System.getenv(variable), places);
    }
    boolean isMac = OperatingSystem.HERE == OperatingSystem.MACOS;
    add(System.getProperty("user.home") + (isMac ? "/Library/Caches" : "/.cache"), places);
    add(System.getenv("XDG_RUNTIME_DIR"), places);
    return places;
  }

  private static void add(@Nullable String place, List<Path> places) {
    try {
      if (place != null && Path.of(place).isAbsolute()) {
        places.add(Path.of(place));
      }
    } catch (InvalidPathException _) {
      // It names no folder to try.
    }
  }

  private static String reason(Throwable failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "it does not exist";
      case AccessDeniedException _ -> "permission is denied";
      default -> String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    };
  }
}
