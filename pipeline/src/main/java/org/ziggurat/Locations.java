package org.ziggurat;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.convert.output.Destination;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Companion;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.progress.Control;
import org.ziggurat.settings.Engine;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.remote.RemotePath;
import org.ziggurat.storage.remote.Url;

/**
 * What a user typed for an input or an output: a path, {@link Ziggurat#SAMPLE}, or a URL that
 * begins with {@code s3://}, {@code https://} or {@code http://}.
 */
public final class Locations {
  private Locations() {}

  public static boolean isUrl(String location) {
    return location.contains("://") && Url.parse(location).isPresent();
  }

  /** A location as it may be shown, logged or saved: a URL loses its user, password and query. */
  public static String withoutSecrets(String location) {
    return isUrl(location) ? Url.parse(location).orElseThrow().toString() : location;
  }

  /** The last part of a location. */
  public static String name(String location) {
    if (location.equals(Ziggurat.SAMPLE)) {
      return location;
    }
    if (isUrl(location)) {
      Url url = Url.parse(location).orElseThrow();
      return url.key().isEmpty() ? "image" : url.key().substring(url.key().lastIndexOf('/') + 1);
    }
    Path name = local(location).toAbsolutePath().normalize().getFileName();
    return name == null ? "image" : name.toString();
  }

  /** That name without its format's ending. */
  static String stem(String location) {
    String name = name(location).replace("sample:", "");
    return name.replaceFirst(
        "(?i)(?<=.)(\\.companion)?(\\.ome)?\\.[a-z][a-z0-9]{0,4}(\\.gz)?$", "");
  }

  /**
   * The path for a location; nothing is opened. A URL gives a path of a read-only file system,
   * which reaches its server as {@link Options#access()} says, and remembers what it has seen
   * there.
   *
   * @throws ZigguratException if the location is malformed
   */
  public static Path toPath(String location, Settings settings) {
    return isUrl(location) ? remote(location, settings) : local(location);
  }

  /**
   * Whether a file is, or lies in, an output, the folder in which that is staged, or the XML that
   * BigDataViewer would have beside it. Links are followed.
   */
  public static boolean isPartOfOutput(Path file, String output) {
    try {
      Path real = Folders.realPath(file);
      Path path = isUrl(output) ? null : Folders.realPath(local(output));
      return path != null
          && Stream.of(path, Destination.staged(path), Companion.of(path))
              .anyMatch(real::startsWith);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  private static Path remote(String location, Settings settings) {
    return RemotePath.of(Url.parse(location).orElseThrow(), settings);
  }

  /** Lets cancelling cut short the waits for the servers of these paths. */
  static void heed(Control control, List<Path> paths) {
    for (Path path : paths) {
      if (Nearness.isRemote(path)) {
        control.onCancel(((RemotePath) path)::hurry);
      }
    }
  }

  /** Refuses a URL to which a format cannot be written. */
  static void requireWritable(String output, OutputDriver driver, Settings settings) {
    if (!isUrl(output)) {
      return;
    }
    Url url = Url.parse(output).orElseThrow();
    if (!url.isS3()) {
      throw new SettingsException(
          url + " cannot be written to; give a path, or an address that begins with s3://.");
    }
    if (toPath(output, settings).getParent() == null) {
      throw new SettingsException(
          url + " is a whole bucket; name a new folder in it as the output.");
    }
    if (driver.form() != OutputDriver.Form.FOLDER) {
      throw new SettingsException(
          driver.format()
              + " is written by changing files in place, which S3 does not allow; write it to a"
              + " disk, or choose OME-Zarr, N5 or SpatialData.");
    }
    if (settings.get(Options.ENGINE).equals(Optional.of(Engine.N5_ZARR))) {
      throw new SettingsException(
          "--engine n5-zarr writes only to a disk; leave it out for " + url + ".");
    }
  }

  private static Path local(String location) {
    if (location.isEmpty()) {
      throw new SettingsException("An input or an output cannot be an empty path.");
    }
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new ZigguratException(
          location + " is not a path that this system can open (" + e.getReason() + "); rename it.",
          e);
    }
  }
}
