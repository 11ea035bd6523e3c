package org.ziggurat.format.slices;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.storage.Folders;

/**
 * The names in a folder and its subfolders, without hidden and system files. Errors are recorded
 * and not thrown, since they matter only if the slices turn out to be among those entries.
 */
final class FolderScan {
  static final int MOST_FILES = 500_000;

  private final Path folder;
  private final List<String> top = new ArrayList<>();

  /** The entries whose names are invalid in the system's character set, by their decoded names. */
  private final Map<String, Path> invalid = new HashMap<>();

  private final TreeMap<String, ZigguratException> unreadable = new TreeMap<>();

  FolderScan(Path folder) throws IOException {
    this.folder = folder;
    list(folder, "", top);
  }

  List<String> top() {
    return top;
  }

  /** The names in the wanted subfolders, as {@code subfolder/name}. */
  List<String> nested(Predicate<String> wanted) {
    List<String> names = new ArrayList<>();
    for (String name : top) {
      Path inner = pathOf(name);
      try {
        if (wanted.test(name) && FolderEntries.isFolder(inner)) {
          list(inner, name + "/", names);
        }
      } catch (IOException e) {
        unreadable.put(name, ZigguratException.unreadable(inner, e));
      } catch (ZigguratException e) {
        unreadable.put(name, e);
      }
    }
    return names;
  }

  /** Why the first subfolder that {@link #nested} could not list cannot be read. */
  Optional<ZigguratException> unreadableSubfolder() {
    return unreadable.values().stream().findFirst();
  }

  /** The path of a top-level name, even of an invalid one. */
  Path pathOf(String name) {
    Path path = invalid.get(name);
    return path == null ? folder.resolve(name) : path;
  }

  /** Refuses invalid names, since slices are opened by name. */
  void requireValid(List<String> names) {
    for (String name : invalid.isEmpty() ? List.<String>of() : names) {
      Path entry = invalid.getOrDefault(name, invalid.get(name.split("/", -1)[0]));
      if (entry != null) {
        throw FolderEntries.invalidName(entry);
      }
    }
  }

  private void list(Path listed, String prefix, List<String> names) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(listed)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (FolderEntries.isIgnored(name) || Folders.isDesktopFile(name)) {
          continue;
        }
        names.add(prefix.concat(name));
        if (!FolderEntries.hasValidName(entry)) {
          invalid.put(names.getLast(), entry);
        }
        if (names.size() > MOST_FILES) {
          throw new ZigguratException(
              folder + " holds more than " + MOST_FILES + " files; split it into smaller folders.");
        }
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
