package org.ziggurat.format.kit;

import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;

/** Finds the files that a header or a list names. */
public final class NamedFiles {
  private NamedFiles() {}

  /**
   * A file in or below a header's folder, which need not exist. A header comes with the data, and
   * one that could lead anywhere would copy any of the user's files into an output.
   *
   * @throws ZigguratException if the name leads out of that folder
   */
  public static StoragePath beside(StoragePath header, String name) {
    StoragePath file = header.resolveSibling(name);
    StoragePath folder = header.absolute().parent();
    if (folder != null && !file.absolute().startsWith(folder)) {
      throw new ZigguratException(
          "%s names %s, which is outside its folder; put that file beside it, and correct the name."
              .formatted(header, name));
    }
    return file;
  }
}
