package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;

/** A store in a folder on a disk or a share. */
public record LocalFolder(Path root) implements ReadStore {
  @Override
  public Optional<StoredBytes> open(String key) {
    Path file = resolve(key);
    try {
      return Optional.of(FileBytes.open(file));
    } catch (NoSuchFileException e) {
      requireAbsent(file, e);
      return Optional.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  /** A link to nowhere, or a drive that has gone, must not pass for a chunk never written. */
  private void requireAbsent(Path file, NoSuchFileException cause) {
    for (Path at = file; at != null && at.startsWith(root); at = at.getParent()) {
      if (Files.exists(at)) {
        return;
      }
      if (Files.isSymbolicLink(at)) {
        throw ZigguratException.damaged(at, "it is a link to something that is not there");
      }
    }
    throw ZigguratException.unreadable(root, cause);
  }

  @Override
  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  public Stream<String> list() {
    try {
      return Files.isDirectory(root)
          ? Files.list(root).map(path -> path.getFileName().toString())
          : Stream.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(root, e);
    }
  }

  @Override
  public boolean isFolder(String key) {
    return Files.isDirectory(resolve(key));
  }

  @Override
  public ReadStore folder(String key) {
    return new LocalFolder(resolve(key));
  }

  @Override
  public String name() {
    Path name = root.toAbsolutePath().normalize().getFileName();
    return name == null ? "image" : name.toString();
  }

  @Override
  public String locate(String key) {
    return root.resolve(key).toString();
  }

  /**
   * The path of a key.
   *
   * @throws ZigguratException if it leads out of this folder
   */
  public Path resolve(String key) {
    try {
      Path relative = root.getFileSystem().getPath(key);
      boolean leaves = relative.getRoot() != null;
      for (Path part : relative) {
        leaves |= part.toString().equals("..");
      }
      if (leaves) {
        throw ZigguratException.damaged(root, "the path \"" + key + "\" leads out of it");
      }
      return root.resolve(relative.normalize());
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(root, "it names a path that this system cannot open", e);
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
