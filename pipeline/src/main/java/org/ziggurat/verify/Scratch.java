package org.ziggurat.verify;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.store.FolderStore;
import org.ziggurat.store.Folders;
import org.ziggurat.store.Store;
import org.ziggurat.store.read.Nearness;

/**
 * Where a verification keeps its temporary files. They never go into the output, which a work
 * folder would mark as unfinished.
 */
record Scratch(Path parent) {
  static Scratch temporary() {
    return new Scratch(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** The output's disk, as for a conversion, unless that is a server or may not be written to. */
  static Scratch forSpills(Path output) {
    Path beside =
        Nearness.isRemote(output) ? null : output.toAbsolutePath().normalize().getParent();
    return beside != null && Files.isWritable(beside) ? new Scratch(beside) : temporary();
  }

  /** Half of the free space, and none where that lies in memory. */
  long room() {
    try {
      FileStore disk = Files.getFileStore(parent);
      return disk.type().equals("tmpfs") ? 0 : disk.getUsableSpace() / 2;
    } catch (IOException _) {
      return 0;
    }
  }

  /** Lends a store in a new folder, which is then deleted. */
  void lend(Consumer<Store> user) {
    try {
      Path folder = Files.createTempDirectory(parent, "ziggurat-verify-");
      try (Store store = new FolderStore(folder, false)) {
        user.accept(store);
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("temporary files in " + parent, e);
    }
  }
}
