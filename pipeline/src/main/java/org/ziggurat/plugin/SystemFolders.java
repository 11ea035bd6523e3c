package org.ziggurat.plugin;

import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.plugin.Installation.Origin;

/**
 * Where a system keeps programs and data.
 *
 * @param system the value of {@code os.name}
 * @param root the top of the system's disk
 * @param jarFolder the folder that holds this library's jar
 */
record SystemFolders(
    String system,
    Map<String, String> environment,
    Path root,
    Path home,
    Optional<Path> jarFolder) {

  static SystemFolders current() {
    Path home = Path.of(System.getProperty("user.home")).toAbsolutePath();
    Path root = Objects.requireNonNullElse(home.getRoot(), home);
    return new SystemFolders(
        System.getProperty("os.name"), System.getenv(), root, home, ownJarFolder());
  }

  /** The user's own folder of plug-ins. */
  Path pluginFolder() {
    if (isWindows()) {
      return localAppData().resolve("Ziggurat", "plugins");
    }
    if (system.startsWith("Mac")) {
      return home.resolve("Library/Application Support/Ziggurat/plugins");
    }
    return variable("XDG_DATA_HOME")
        .filter(Path::isAbsolute)
        .orElse(home.resolve(".local/share"))
        .resolve("ziggurat/plugins");
  }

  Stream<PluginLocation> places() {
    // The library's jar lies either beside the program's, or in a folder lib beside it.
    Stream<Path> bundled =
        jarFolder.stream()
            .flatMap(at -> Stream.of(at.resolve("plugins"), at.resolveSibling("plugins")));
    return Stream.of(
            at(Origin.ENVIRONMENT, variable("ZIGGURAT_PLUGINS").stream()),
            at(Origin.BUNDLED, bundled),
            at(Origin.DATA_FOLDER, Stream.of(pluginFolder())),
            at(Origin.FIJI, programs("fiji.*").flatMap(fiji -> withChildren(fiji, "fiji.*"))),
            at(
                Origin.QUPATH,
                programs("qupath.*").flatMap(qupath -> withChildren(qupath, "qupath.*"))))
        .flatMap(places -> places);
  }

  /**
   * The program folders whose names match. Downloads, Desktop and Documents are not searched on
   * macOS, which would ask the user for permission to look.
   */
  private Stream<Path> programs(String name) {
    List<Path> folders = new ArrayList<>(List.of(home, home.resolve("Applications")));
    if (isWindows()) {
      folders.addAll(List.of(root, localAppData(), localAppData().resolve("Programs")));
      variable("ProgramFiles").ifPresent(folders::add);
    } else {
      Stream.of("Applications", "opt", "usr/local").map(root::resolve).forEach(folders::add);
    }
    if (!system.startsWith("Mac")) {
      Stream.of("Desktop", "Documents", "Downloads").map(home::resolve).forEach(folders::add);
    }
    return folders.stream()
        .flatMap(folder -> PluginLocation.children(folder, PluginLocation.name(name)));
  }

  /** An archive often unpacks into a folder of its own name, with the program inside. */
  private static Stream<Path> withChildren(Path folder, String name) {
    return Stream.concat(
        Stream.of(folder), PluginLocation.children(folder, PluginLocation.name(name)));
  }

  private static Stream<PluginLocation> at(Origin origin, Stream<Path> paths) {
    return paths.map(path -> new PluginLocation(origin, path));
  }

  private boolean isWindows() {
    return system.startsWith("Windows");
  }

  private Path localAppData() {
    return variable("LOCALAPPDATA").orElse(home.resolve("AppData", "Local"));
  }

  private Optional<Path> variable(String name) {
    try {
      return Optional.ofNullable(environment.get(name))
          .filter(text -> !text.isBlank())
          .map(Path::of);
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  private static Optional<Path> ownJarFolder() {
    CodeSource source = SystemFolders.class.getProtectionDomain().getCodeSource();
    if (source == null || !source.getLocation().getProtocol().equals("file")) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(Path.of(source.getLocation().toURI()).getParent());
    } catch (URISyntaxException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
