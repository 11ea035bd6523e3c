package org.ziggurat.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The folder into which JavaFX unpacks its native libraries. It uses one in the user's home, and
 * fails with a stack trace if programs may not run from there.
 */
final class JavaFxCache {
  private static final String PROPERTY = "javafx.cachedir";

  private JavaFxCache() {}

  /** Points JavaFX to another folder if need be, or says in a sentence that there is none. */
  static Optional<String> prepare() {
    Path usual = Path.of(System.getProperty("user.home"), ".openjfx");
    if (System.getProperty(PROPERTY) != null || isUsable(usual) || isInstalled()) {
      return Optional.empty();
    }
    String temporary = System.getProperty("java.io.tmpdir");
    Optional<Path> other =
        newFolderIn(
            Stream.of(temporary, System.getenv("TMPDIR"), System.getenv("XDG_RUNTIME_DIR"))
                .filter(Objects::nonNull)
                .map(Path::of)
                .toList());
    if (other.isEmpty()) {
      return Optional.of(
          "The window's libraries load neither from %s nor from the temporary folder %s; set"
                  .formatted(usual, temporary)
              + " TMPDIR to a folder that has room and from which programs may run.");
    }
    System.setProperty(PROPERTY, other.get().toString());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(other.get())));
    return Optional.empty();
  }

  /** Whether the libraries come with the Java runtime, so that nothing is unpacked. */
  private static boolean isInstalled() {
    return JavaFxCache.class.getResource("/" + System.mapLibraryName("glass")) == null;
  }

  /** A new folder that only its owner may enter, in the first usable one of some places. */
  static Optional<Path> newFolderIn(List<Path> places) {
    for (Path place : places) {
      try {
        if (Files.isDirectory(place) && isUsable(place)) {
          return Optional.of(Files.createTempDirectory(place, "ziggurat-javafx-"));
        }
      } catch (IOException _) {
        // Try the next place.
      }
    }
    return Optional.empty();
  }

  private static boolean isUsable(Path folder) {
    try {
      Path probe = Files.createDirectories(folder).resolve("ziggurat-" + UUID.randomUUID());
      try {
        Files.write(probe, new byte[1], StandardOpenOption.CREATE_NEW);
        return !probe.toFile().setExecutable(true) || Files.isExecutable(probe);
      } finally {
        Files.deleteIfExists(probe);
      }
    } catch (IOException _) {
      return false;
    }
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.toList().reversed().forEach(file -> file.toFile().delete());
    } catch (IOException _) {
      // What is left is in a temporary folder, and does no harm.
    }
  }
}
