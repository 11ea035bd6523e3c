package org.ziggurat.convert.output;

import java.io.IOException;
import java.util.List;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** Finds an unfinished output of version 1, which only the plan of that version can resume. */
public final class Version1Journal {
  private Version1Journal() {}

  /** A journal that cannot be read counts as none. Claiming the output then reports it. */
  public static boolean isAt(StoragePath output) {
    try {
      StoragePath path = output.uncached().realPath();
      // In a bucket a journal is a folder of objects, of which the first has its head.
      String key = Folders.WORK + (path.localPath().isPresent() ? "/journal" : "/journal/0");
      for (StoragePath root : List.of(path, Destination.staged(path))) {
        if (root.resolve(key).isRegularFile()) {
          try (StoredBytes journal = root.resolve(key).open()) {
            return FileJournal.startsVersion1(journal);
          }
        }
      }
      return false;
    } catch (IOException | ZigguratException _) {
      return false;
    }
  }
}
