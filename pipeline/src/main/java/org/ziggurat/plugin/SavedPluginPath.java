package org.ziggurat.plugin;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.ziggurat.error.ZigguratException;

/** The file that remembers which copy of a plug-in the user pointed to. */
record SavedPluginPath(Path file) {
  private static final String VERSION = "1";

  /** Nothing if there is no choice, or none that this version understands. */
  Optional<Path> read() {
    Properties stored = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      stored.load(in);
      return Optional.ofNullable(stored.getProperty("location"))
          .filter(_ -> VERSION.equals(stored.getProperty("version")))
          .map(Path::of);
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  void write(Path location) {
    Properties stored = new Properties();
    stored.setProperty("version", VERSION);
    stored.setProperty("location", location.toString());
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (Writer out = Files.newBufferedWriter(file)) {
        stored.store(out, "The copy of a plug-in that Ziggurat uses");
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  void clear() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }
}
