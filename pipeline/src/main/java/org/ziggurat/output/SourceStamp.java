package org.ziggurat.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.store.Folders;
import org.ziggurat.store.read.Nearness;
import org.ziggurat.store.remote.RemotePath;

/**
 * A digest of an input's files: their sizes, dates and places within it. It is taken when first
 * asked for, and leaves out the input's own path, so that a share may come back under another name.
 */
public final class SourceStamp {
  private final List<Path> paths;
  private final Path output;
  private @Nullable String whole;
  private @Nullable String plainFiles;
  private final Set<Path> remoteFolders = new HashSet<>();

  /** The output is passed over, should it lie inside the input. */
  SourceStamp(List<Path> paths, Path output) {
    this.paths = paths;
    this.output = output;
  }

  /** A digest of those paths that are files. No folder is walked. */
  static String ofPlainFiles(List<Path> paths) {
    return new SourceStamp(paths, Path.of("")).walk(null);
  }

  String whole() {
    if (whole == null) {
      Digest all = new Digest();
      plainFiles = walk(all);
      whole = all.toString();
    }
    return whole;
  }

  /**
   * Whether any of the paths has changed since {@link #whole} was first called. A folder on a disk
   * is too slow to walk again.
   */
  boolean hasChanged() {
    if (!remoteFolders.isEmpty()) {
      Digest all = new Digest();
      walk(all);
      return !all.toString().equals(whole);
    }
    return !walk(null).equals(plainFiles);
  }

  /** Gives a digest of the paths that are files, and adds those and the folders to {@code all}. */
  private String walk(@Nullable Digest all) {
    Digest files = new Digest();
    for (Path path : paths) {
      try {
        if (Nearness.isRemote(path)) {
          addRemote(path, files, all);
          continue;
        }
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isDirectory()) {
          add(attributes, files);
          if (all != null) {
            add(attributes, all);
          }
        } else if (all != null) {
          Path real = Destination.resolve(output);
          addFolder(path.toRealPath(), Set.of(real, Destination.staged(real)), all, 0);
        }
      } catch (IOException e) {
        throw ZigguratException.unreadable(path, e);
      }
    }
    return files.toString();
  }

  /** A server gives tags in place of dates. */
  private void addRemote(Path path, Digest files, @Nullable Digest all) throws IOException {
    if (!remoteFolders.contains(path)
        && !Files.readAttributes(path, BasicFileAttributes.class).isDirectory()) {
      String text = ((RemotePath) path).stampFile();
      files.add(text);
      if (all != null) {
        all.add(text);
      }
    } else if (all != null) {
      remoteFolders.add(path);
      ((RemotePath) path).stampFolder(Set.of(output, Destination.staged(output)), all::add);
    }
  }

  private static void add(BasicFileAttributes file, Digest digest) {
    digest.add(file.size()).add(file.lastModifiedTime().toMillis());
  }

  private static void addFolder(Path folder, Set<Path> outputs, Digest digest, int depth)
      throws IOException {
    List<Path> entries = Folders.list(folder);
    entries.sort(null);
    for (Path entry : entries) {
      // A folder that is reached through a link may hold itself.
      boolean follows = !Files.isSymbolicLink(entry) || Files.isRegularFile(entry);
      if (follows
          && Files.isReadable(entry)
          && !outputs.contains(entry)
          && !Folders.isLitter(entry)) {
        digest.add(depth).add(entry.getFileName().toString());
        BasicFileAttributes attributes = Files.readAttributes(entry, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
          addFolder(entry, outputs, digest, depth + 1);
        } else {
          add(attributes, digest);
        }
      }
    }
  }
}
