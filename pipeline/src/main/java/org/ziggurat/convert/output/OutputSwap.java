package org.ziggurat.convert.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.TempFolder;
import org.ziggurat.util.json.Json;

/**
 * Puts a finished folder in the place of an earlier output. The earlier one waits in {@code
 * NAME.replaced} with a list of its files, so that a later run can end a swap that was killed: it
 * moves the earlier output back if the new one never took its place, and deletes it otherwise.
 */
final class OutputSwap {
  private static final String LIST = ".ziggurat-files";

  private final Path path;
  private final TempFolder folder;
  private final Path earlier;

  private OutputSwap(Path path, TempFolder folder) {
    this.path = path;
    this.folder = folder;
    earlier = folder.path().resolve(path.getFileName());
  }

  /** Work that must be done while the earlier output is still whole. */
  interface Step {
    void run() throws IOException;
  }

  /**
   * Moves the earlier output aside, runs a step that puts the new one in its place, and deletes it.
   *
   * @param files the earlier output's; nothing else in it is deleted
   */
  static void replace(Path path, Inventory files, Step putInPlace) throws IOException {
    int number = 1;
    while (Files.exists(aside(path, number), NOFOLLOW_LINKS)) {
      number++;
    }
    try (TempFolder folder = TempFolder.in(Files.createDirectory(aside(path, number)))) {
      OutputSwap swap = new OutputSwap(path, folder);
      try {
        Files.write(folder.path().resolve(LIST), Json.write(files.toJson()));
        // The earlier output's XML must never lie beside the new output.
        if (SidecarXml.isOurs(StoragePath.of(path))) {
          FileRules.HERE.rename(SidecarXml.of(path), SidecarXml.of(swap.earlier));
        }
        FileRules.HERE.rename(path, swap.earlier);
        putInPlace.run();
      } finally {
        swap.end();
      }
    }
  }

  /** Ends the swaps that killed runs left beside an output. */
  static void recover(Path path) throws IOException {
    for (int number = 1; Files.exists(aside(path, number), NOFOLLOW_LINKS); number++) {
      try (TempFolder folder = TempFolder.ifAbandoned(aside(path, number), true).orElse(null)) {
        if (folder != null) {
          new OutputSwap(path, folder).end();
        }
      }
    }
  }

  private static Path aside(Path path, int number) {
    return path.resolveSibling(
        path.getFileName() + ".replaced" + (number == 1 ? "" : "-" + number));
  }

  private void end() throws IOException {
    Path list = folder.path().resolve(LIST);
    if (Files.exists(earlier)) {
      boolean isWhole = FinishedOutput.ifSound(StoragePath.of(earlier)).isPresent();
      if (isWhole && !Files.exists(path, NOFOLLOW_LINKS)) {
        FileRules.HERE.rename(earlier, path);
      } else if (isWhole && WorkFolder.isUnfinished(Destination.staged(StoragePath.of(path)))) {
        return; // Something else has taken the place, so this is the only finished copy.
      } else {
        Files.deleteIfExists(SidecarXml.of(earlier));
        delete(Inventory.fromJson(StoragePath.of(list).readJson()));
      }
    }
    if (Files.exists(SidecarXml.of(earlier))
        && !Files.exists(SidecarXml.of(path), NOFOLLOW_LINKS)) {
      FileRules.HERE.rename(SidecarXml.of(earlier), SidecarXml.of(path));
    }
    Files.deleteIfExists(list);
    folder.delete();
  }

  private void delete(Inventory files) throws IOException {
    new OwnedFiles(StoragePath.of(earlier), files).delete(_ -> true);
    Folders.deleteIfEmpty(earlier); // An output that is one file goes here too.
  }
}
