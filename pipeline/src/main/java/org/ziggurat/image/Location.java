package org.ziggurat.image;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.Url;

/**
 * What a user gave as an input or an output: a path, {@link #SAMPLE}, or a URL that begins with
 * {@code s3://}, {@code https://} or {@code http://}. Its {@code toString} may be shown, logged or
 * saved, since a URL loses its user, password and query there.
 *
 * @param text as it was given, with any secrets
 */
public record Location(String text) {
  /** An input that is always there: a generated 3D image of cells in two channels. */
  public static final String SAMPLE = "sample:cells";

  public static Location of(Path path) {
    return new Location(path.toString());
  }

  public boolean isSample() {
    return text.equals(SAMPLE);
  }

  public boolean isUrl() {
    return url().isPresent();
  }

  private Optional<Url> url() {
    return text.contains("://") ? Url.parse(text) : Optional.empty();
  }

  /**
   * The path on a disk or a share; nothing for a URL or the sample.
   *
   * @throws ZigguratException if this system has no such paths
   */
  public Optional<Path> localPath() {
    if (isUrl() || isSample()) {
      return Optional.empty();
    }
    if (text.isEmpty()) {
      throw new SettingsException("An input or an output cannot be an empty path.");
    }
    try {
      return Optional.of(Path.of(text));
    } catch (InvalidPathException e) {
      throw new ZigguratException(
          text + " is not a path that this system can open (" + e.getReason() + "); rename it.", e);
    }
  }

  /** The last part; {@code image} for the root of a disk or a server. */
  public String name() {
    if (isSample()) {
      return text;
    }
    String name =
        url()
            .map(url -> url.key().substring(url.key().lastIndexOf('/') + 1))
            .orElseGet(
                () ->
                    Objects.toString(
                        localPath().orElseThrow().toAbsolutePath().normalize().getFileName(), ""));
    return name.isEmpty() ? "image" : name;
  }

  /** The name without its format's ending. */
  public String stem() {
    return FileNames.stem(name().replace("sample:", ""));
  }

  /** The place of a name in this folder, on a disk or in a bucket. */
  public Location child(String name) {
    return url()
        .map(url -> new Location(url + "/" + name))
        .orElseGet(() -> of(localPath().orElse(Path.of(text)).resolve(name)));
  }

  /** The folder that holds this path or URL; for a root, the root itself. */
  public Location parent() {
    return url()
        .map(url -> new Location(url.toString().replaceFirst("(?<!/)/[^/]+$", "")))
        .orElseGet(() -> child("..").absolute());
  }

  /** A path made absolute and free of {@code .} and {@code ..}; a URL or the sample as it is. */
  public Location absolute() {
    return localPath().map(path -> of(path.toAbsolutePath().normalize())).orElse(this);
  }

  @Override
  public String toString() {
    return url().map(Url::toString).orElse(text);
  }
}
