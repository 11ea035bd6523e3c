package org.ziggurat.plugin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plugin.Installation.Origin;

/**
 * Finds, chooses and downloads plug-ins. Nothing is cached in memory, so a plug-in that one process
 * adds is found by the next look-up in any other. Only {@link #download} uses the network.
 */
public final class Plugins {
  private final Path folder;
  private final Supplier<Stream<PluginLocation>> places;

  private Plugins(Path folder, Supplier<Stream<PluginLocation>> places) {
    this.folder = folder;
    this.places = places;
  }

  /** Searches every {@link Origin}. These are the plug-ins that conversions use. */
  public static Plugins onThisMachine() {
    return on(SystemFolders.current());
  }

  /** Keeps downloads and choices in this folder, and searches nowhere else. */
  public static Plugins in(Path folder) {
    return new Plugins(folder, () -> Stream.of(new PluginLocation(Origin.DATA_FOLDER, folder)));
  }

  static Plugins on(SystemFolders folders) {
    return new Plugins(folders.pluginFolder(), folders::places);
  }

  /** Where downloads and choices are kept. */
  public Path folder() {
    return folder;
  }

  /** The first complete copy, in the order of {@link Origin}. */
  public Optional<Installation> find(Plugin plugin) {
    Stream<PluginLocation> chosen =
        savedPath(plugin).read().stream().map(at -> new PluginLocation(Origin.CHOSEN, at));
    return Stream.concat(chosen, places.get())
        .sorted(Comparator.comparing(PluginLocation::origin))
        .flatMap(place -> place.find(plugin).stream())
        .findFirst();
  }

  /**
   * Uses the copy in a jar, a folder of jars, or a Fiji or QuPath folder from now on. Nothing is
   * copied.
   *
   * @throws ZigguratException if the plug-in is not there
   */
  public Installation use(Plugin plugin, Path jarOrFolder) {
    Path location = jarOrFolder.toAbsolutePath().normalize();
    Optional<Installation> found = new PluginLocation(Origin.CHOSEN, location).find(plugin);
    if (found.isEmpty()) {
      throw new ZigguratException(
          (Files.exists(location)
                  ? location + " holds no complete copy of " + plugin.title()
                  : "There is no file or folder " + location)
              + "; choose the plug-in's jar, a folder of its jars, or a Fiji or QuPath folder.");
    }
    savedPath(plugin).write(location);
    return found.get();
  }

  /** Undoes {@link #use}. No jar is deleted. */
  public void forget(Plugin plugin) {
    savedPath(plugin).clear();
  }

  /**
   * Downloads a release into {@link #folder()}, checks its size and checksum, and {@linkplain #use
   * uses} it. Blocks until then. A download that fails leaves nothing behind.
   *
   * @throws CancelledException if the monitor asked to stop
   * @throws ZigguratException if it could not be fetched whole and unchanged
   */
  public Installation download(Plugin plugin, Release release, DownloadMonitor monitor) {
    Path jar = folder.resolve(plugin + "-" + release.version() + ".jar");
    new JarDownload(release, monitor).saveAs(jar);
    return use(plugin, jar);
  }

  private SavedPluginPath savedPath(Plugin plugin) {
    return new SavedPluginPath(folder.resolve(plugin + ".properties"));
  }
}
