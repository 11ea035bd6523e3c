package org.ziggurat.image;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A file or a folder that images are read from. Its {@code toString} is its path or URL, without
 * any secrets.
 */
public interface SourceFile {
  /** Its path on a disk or a share; nothing if it is on a server. */
  Optional<Path> localPath();
}
