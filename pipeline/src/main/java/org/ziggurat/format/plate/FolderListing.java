package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.Folders;

/**
 * Tells which files lie below a folder. It lists each subfolder once, since on a share that is far
 * quicker than asking for every file.
 */
final class FolderListing {
  private final Path root;
  private final Map<String, Set<String>> subfolders = new HashMap<>();

  FolderListing(Path root) {
    this.root = root;
  }

  /** The names in a folder, in order, without hidden and system files. */
  static List<String> names(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (!FolderEntries.isIgnored(name) && !Folders.isDesktopFile(name)) {
          names.add(name);
          Limits.checkPieces(folder, names.size());
        }
      }
    } catch (DirectoryIteratorException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    Collections.sort(names);
    return names;
  }

  /** Whether there is an entry at a path, whose parts have slashes between them. */
  boolean holds(String path) {
    int start = path.lastIndexOf('/') + 1;
    try {
      Set<String> names = subfolders.computeIfAbsent(path.substring(0, start), this::list);
      // A disk may ignore case, or spell accents otherwise than the index does.
      return names.contains(path.substring(start))
          || (start < path.length() && !names.isEmpty() && Files.isRegularFile(root.resolve(path)));
    } catch (InvalidPathException _) {
      return false;
    }
  }

  private Set<String> list(String subfolder) {
    Path folder = root.resolve(subfolder);
    try {
      return FolderEntries.isFolder(folder) ? new HashSet<>(names(folder)) : Set.of();
    } catch (IOException e) {
      throw ZigguratException.unreadable(folder, e);
    }
  }
}
