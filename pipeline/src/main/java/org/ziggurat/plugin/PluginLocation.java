package org.ziggurat.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.plugin.Installation.Origin;

/** A jar or a folder that may hold a plug-in. Searching it runs none of its code. */
record PluginLocation(Origin origin, Path path) {
  /** Where jars lie in a plain folder, in Fiji, and in QuPath on Linux, macOS and Windows. */
  private static final List<String> JAR_FOLDERS =
      List.of("", "bio-formats", "jars/bio-formats", "jars", "lib/app", "Contents/app", "app");

  Optional<Installation> find(Plugin plugin) {
    if (Files.isDirectory(path)) {
      // Bundled, n5-zarr has a folder of its own, which keeps its libraries from Bio-Formats.
      Path own = path.resolve(plugin.toString());
      return among(plugin, jarsIn(plugin == Plugin.N5_ZARR && Files.isDirectory(own) ? own : path));
    }
    // A jar is either the whole plug-in, or one of its parts with the others beside it.
    if (plugin.classFiles().stream().noneMatch(entry -> versionIfIn(path, entry).isPresent())) {
      return Optional.empty();
    }
    Path beside = path.toAbsolutePath().getParent();
    return among(plugin, List.of(path))
        .or(() -> Optional.ofNullable(beside).flatMap(folder -> among(plugin, jarsIn(folder))));
  }

  private Optional<Installation> among(Plugin plugin, List<Path> jars) {
    List<String> versions = new ArrayList<>();
    for (String entry : plugin.classFiles()) {
      Optional<String> version =
          jars.stream().flatMap(jar -> versionIfIn(jar, entry).stream()).findFirst();
      if (version.isEmpty()) {
        return Optional.empty();
      }
      versions.add(version.get());
    }
    return Optional.of(new Installation(plugin, versions.getFirst(), origin, path, jars));
  }

  private static List<Path> jarsIn(Path folder) {
    Path parent = folder.getParent();
    // Fiji keeps what Bio-Formats depends on one folder further up.
    Path root = parent != null && folder.endsWith("jars/bio-formats") ? parent : folder;
    return JAR_FOLDERS.stream()
        .flatMap(name -> children(root.resolve(name), name(".*\\.jar")))
        .toList();
  }

  /** The version of a jar that holds an entry. Nothing for a damaged jar. */
  private static Optional<String> versionIfIn(Path jar, String entry) {
    if (!Files.isRegularFile(jar)) {
      return Optional.empty();
    }
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      if (file.getEntry(entry) == null) {
        return Optional.empty();
      }
      return Optional.ofNullable(file.getManifest())
          .map(Manifest::getMainAttributes)
          .map(attributes -> attributes.getValue(Attributes.Name.IMPLEMENTATION_VERSION))
          .or(() -> Optional.of("unknown"));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Matches a whole name, in either case. */
  static Pattern name(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  /**
   * A folder's matching entries in reverse order of name, which puts later versions first. A folder
   * that is missing or unreadable has none.
   */
  static Stream<Path> children(Path folder, Pattern name) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> name.matcher(entry.getFileName().toString()).matches())
          .sorted(Comparator.reverseOrder())
          .toList()
          .stream();
    } catch (IOException | UncheckedIOException _) {
      return Stream.empty();
    }
  }
}
