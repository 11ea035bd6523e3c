package org.ziggurat.settings;

import java.nio.file.Path;
import org.ziggurat.error.SettingsException;
import org.ziggurat.util.FileNames;

/**
 * A file of object numbers to keep with an image, written {@code NAME=FILE}.
 *
 * @param file is made absolute, so that resuming and verifying find it from any folder
 */
public record Mask(String name, Path file) {
  public Mask {
    if (name.isBlank() || name.contains("=")) {
      throw new IllegalArgumentException("Not a mask's name: " + name);
    }
    file = file.toAbsolutePath();
  }

  /** A mask that is named for its file: {@code nuclei} for {@code nuclei.ome.tif}. */
  public static Mask of(Path file) {
    String name = FileNames.stem(file).replace('=', '_');
    return new Mask(name.isBlank() ? "mask" : name, file);
  }

  static Syntax<Mask> syntax() {
    return Syntax.of(
        "NAME=FILE",
        "a name and a file, such as nuclei=mask.tif",
        text -> {
          if (text.contains("://")) {
            throw new SettingsException(
                "--labels takes a file on a disk or a share, not a URL; download it first.");
          }
          String[] parts = text.split("=", 2);
          Syntax.require(parts.length == 2 && !parts[1].isEmpty(), text);
          return new Mask(parts[0], Path.of(parts[1]));
        });
  }

  @Override
  public String toString() {
    return name + "=" + file;
  }
}
