package org.ziggurat.util;

import java.nio.file.Path;

/** Names for images whose files give them none. */
public final class FileNames {
  private FileNames() {}

  /** The file's name without its ending, which may be a double one such as {@code .ome.tif}. */
  public static String stem(Path file) {
    String name = String.valueOf(file.toAbsolutePath().normalize().getFileName());
    int dot = name.lastIndexOf('.');
    String stem = dot > 0 ? name.substring(0, dot) : name;
    boolean ome = stem.length() > 4 && stem.regionMatches(true, stem.length() - 4, ".ome", 0, 4);
    return ome ? stem.substring(0, stem.length() - 4) : stem;
  }
}
