package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tells paths on a server, where every request waits for a round trip, from those on a disk. */
public final class Nearness {
  /** That of the remote file system's provider. */
  public static final String SCHEME = "ziggurat-remote";

  /** A path on a server, which opens itself. */
  public interface Remote {
    StoredBytes open() throws IOException;

    ReadStore store();
  }

  private Nearness() {}

  /** This loads no class of the remote file system, which a local conversion has no use for. */
  public static boolean isRemote(Path path) {
    return path.getFileSystem().provider().getScheme().equals(SCHEME);
  }

  public static boolean anyRemote(List<Path> paths) {
    for (Path path : paths) {
      if (isRemote(path)) {
        return true;
      }
    }
    return false;
  }
}
