package org.ziggurat.convert.verify;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.TempFolder;

/**
 * Where a verification keeps its temporary files. They never go into the output, which a work
 * folder would mark as unfinished.
 */
record VerifyScratch(Path parent) {
  private static final String PREFIX = "ziggurat-verify-";

  static VerifyScratch temporary() {
    return new VerifyScratch(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** Deletes the folders that killed verifications left here. */
  void deleteAbandoned() {
    TempFolder.deleteAbandoned(parent, PREFIX);
  }

  /** Whether there is room here for residues, which are small. */
  boolean isUsable() {
    return Files.isWritable(parent) && parent.toFile().getUsableSpace() > 64 << 20;
  }

  /** The output's disk, as for a conversion, unless that is a server or may not be written to. */
  static VerifyScratch forSpills(StoragePath output) {
    Path beside = output.absolute().localPath().map(Path::getParent).orElse(null);
    return beside != null && Files.isWritable(beside) ? new VerifyScratch(beside) : temporary();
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
      TempFolder folder = TempFolder.forScratch(parent, PREFIX);
      try (Store store = new FolderStore(folder.path(), false)) {
        user.accept(store);
      } finally {
        folder.deleteScratch();
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("temporary files in " + parent, e);
    }
  }
}
