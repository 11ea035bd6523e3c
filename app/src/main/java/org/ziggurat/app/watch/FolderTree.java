package org.ziggurat.app.watch;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.InputSearch;
import org.ziggurat.app.watch.SeenFolder.SeenFile;
import org.ziggurat.error.ZigguratException;

/**
 * All that lies in the watched folder, found by listing it. Entries are named by their keys: paths
 * below that folder, with slashes.
 */
final class FolderTree {
  final SeenFolder top;

  private final Path root;
  private final long settleNanos;
  private final LongSupplier clock;
  private final Consumer<String> warnings;

  /** What a writer that shares a lost connection could not add meanwhile proves nothing. */
  private long reachableSinceNanos;

  private boolean isLost;
  private @Nullable Object rootKey;
  private long entries;

  FolderTree(WatchSettings settings, LongSupplier clock, Consumer<String> warnings) {
    root = settings.folder();
    settleNanos = settings.settle().toNanos();
    this.clock = clock;
    this.warnings = warnings;
    reachableSinceNanos = clock.getAsLong();
    top = new SeenFolder(reachableSinceNanos);
  }

  /**
   * Looks at everything again.
   *
   * @return how many files and folders there are
   * @throws ZigguratException if the watched folder is out of reach
   */
  long scan() {
    requireReachable();
    entries = 0;
    try {
      scan(top, root);
    } catch (IOException e) {
      throw lost(e);
    }
    return entries;
  }

  /** Throws if the folder is gone, or has become the empty one on which its share was mounted. */
  void requireReachable() {
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(root)) {
      Object key = Files.readAttributes(root, BasicFileAttributes.class).fileKey();
      if (listing.iterator().hasNext()) {
        rootKey = key;
      } else if (rootKey != null && !rootKey.equals(key)) {
        throw new IOException("an empty folder has taken its place");
      }
    } catch (IOException e) {
      throw lost(e);
    } catch (DirectoryIteratorException e) {
      throw lost(requireNonNull(e.getCause()));
    }
    if (isLost) {
      isLost = false;
      reachableSinceNanos = clock.getAsLong();
    }
  }

  private ZigguratException lost(IOException cause) {
    isLost = true;
    return ZigguratException.unreadable(root, cause);
  }

  private void scan(SeenFolder folder, Path path) throws IOException {
    Set<String> present = HashSet.newHashSet(folder.files.size() + folder.folders.size());
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(path)) {
      for (Path entry : listing) {
        String name = String.valueOf(entry.getFileName());
        if (look(folder, name, entry)) {
          present.add(name);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    entries += present.size();
    if (present.size() < folder.files.size() + folder.folders.size()) {
      folder.files.keySet().retainAll(present);
      folder.folders.keySet().retainAll(present);
      folder.changedNanos = clock.getAsLong();
    }
    folder.summarise(hasSettled(folder.changedNanos));
  }

  /** Brings one entry up to date, and says whether it is there and is watched. */
  private boolean look(SeenFolder folder, String name, Path entry) {
    try {
      BasicFileAttributes found =
          Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      boolean isFolder = found.isDirectory();
      found =
          found.isSymbolicLink() ? Files.readAttributes(entry, BasicFileAttributes.class) : found;
      if (name.indexOf('\uFFFD') >= 0 && !new File(entry.toString()).exists()) {
        skip(folder, name, entry + " has a name that this system cannot spell; rename it.");
      } else if (found.isRegularFile() && !InputSearch.isSystemEntry(name, false)) {
        lookAtFile(folder, name, found);
        return true;
      } else if (isFolder && !InputSearch.isSystemEntry(name, true) && !holdsOutputs(entry)) {
        folder.files.remove(name);
        scan(folder.folders.computeIfAbsent(name, _ -> new SeenFolder(clock.getAsLong())), entry);
        return true;
      } else if (found.isDirectory() && !isFolder) {
        skip(folder, name, entry + " is a link to a folder, and is not followed.");
      } else {
        folder.skipped.add(name);
      }
      return false;
    } catch (NoSuchFileException _) {
      return false;
    } catch (IOException e) {
      skip(folder, name, String.valueOf(ZigguratException.unreadable(entry, e).getMessage()));
      // What was seen there stays, but may have changed, so nothing that includes it is settled.
      Optional.ofNullable(folder.files.get(name)).ifPresent(file -> file.isSettled = false);
      Optional.ofNullable(folder.folders.get(name)).ifPresent(inner -> inner.isSettled = false);
      return folder.files.containsKey(name) || folder.folders.containsKey(name);
    }
  }

  private static boolean holdsOutputs(Path folder) {
    return Files.exists(folder.resolve(WatchState.FOLDER));
  }

  private void skip(SeenFolder folder, String name, String warning) {
    if (folder.skipped.add(name)) {
      warnings.accept(warning);
    }
  }

  private void lookAtFile(SeenFolder folder, String name, BasicFileAttributes found) {
    SeenFile file = folder.files.get(name);
    long modified = found.lastModifiedTime().toMillis();
    if (file != null && file.size == found.size() && file.modifiedMillis == modified) {
      file.isSettled = file.isSettled || hasSettled(file.sinceNanos);
    } else {
      folder.folders.remove(name);
      folder.files.put(name, new SeenFile(found.size(), modified, clock.getAsLong()));
    }
  }

  private boolean hasSettled(long sinceNanos) {
    long now = clock.getAsLong();
    return now - sinceNanos >= settleNanos && now - reachableSinceNanos >= settleNanos;
  }

  /** Looks at one file or folder again, and at nothing beside it. */
  void refresh(String key) {
    SeenFolder parent = parentOf(key);
    if (parent != null && !look(parent, nameOf(key), pathOf(key))) {
      parent.files.remove(nameOf(key));
      parent.folders.remove(nameOf(key));
    }
  }

  /** Has the next search go through the folders that lead to a key, and through that itself. */
  void searchAgain(String key) {
    SeenFolder folder = top;
    for (Iterator<String> names = List.of(key.split("/", -1)).iterator(); folder != null; ) {
      folder.searchedOutline = OptionalLong.empty();
      folder = names.hasNext() ? folder.folders.get(names.next()) : null;
    }
  }

  boolean has(String key) {
    return fingerprint(List.of(key)).isPresent();
  }

  boolean isSettled(String key) {
    SeenFolder parent = parentOf(key);
    SeenFile file = parent == null ? null : parent.files.get(nameOf(key));
    SeenFolder folder = parent == null ? null : parent.folders.get(nameOf(key));
    return file != null ? file.isSettled : folder != null && folder.isSettled;
  }

  /** A digest of the names, sizes and dates of some files and folders; nothing if one is absent. */
  OptionalLong fingerprint(List<String> keys) {
    long sum = 0;
    for (String key : keys) {
      SeenFolder parent = parentOf(key);
      SeenFile file = parent == null ? null : parent.files.get(nameOf(key));
      SeenFolder folder = parent == null ? null : parent.folders.get(nameOf(key));
      if (file != null) {
        sum += SeenFolder.mix(key.hashCode(), file.fingerprint());
      } else if (folder != null) {
        sum += SeenFolder.mix(key.hashCode(), folder.fingerprint);
      } else {
        return OptionalLong.empty();
      }
    }
    return OptionalLong.of(sum);
  }

  /** How many files some files and folders are or hold, without hidden and temporary ones. */
  long countFiles(List<String> keys) {
    long count = 0;
    for (String key : keys) {
      SeenFolder parent = parentOf(key);
      SeenFolder folder = parent == null ? null : parent.folders.get(nameOf(key));
      count += folder == null ? 1 : countFiles(folder);
    }
    return count;
  }

  private static long countFiles(SeenFolder folder) {
    return folder.files.keySet().stream().filter(InputSearch::mayBeInput).count()
        + folder.folders.values().stream().mapToLong(FolderTree::countFiles).sum();
  }

  /** A path's key; nothing if it lies outside the folder, or in a part that is not watched. */
  Optional<String> keyOf(Path path) {
    if (!path.startsWith(root) || path.equals(root)) {
      return Optional.empty();
    }
    List<String> names = new ArrayList<>();
    SeenFolder folder = top;
    for (Path part : root.relativize(path)) {
      String name = part.toString();
      if (folder != null
          && folder.skipped.contains(name)
          && !folder.files.containsKey(name)
          && !folder.folders.containsKey(name)) {
        return Optional.empty();
      }
      names.add(name);
      folder = folder == null ? null : folder.folders.get(name);
    }
    return Optional.of(String.join("/", names));
  }

  Path pathOf(String key) {
    return root.resolve(key);
  }

  private @Nullable SeenFolder parentOf(String key) {
    SeenFolder folder = top;
    for (int start = 0, end;
        folder != null && (end = key.indexOf('/', start)) >= 0;
        start = end + 1) {
      folder = folder.folders.get(key.substring(start, end));
    }
    return folder;
  }

  private static String nameOf(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }
}
