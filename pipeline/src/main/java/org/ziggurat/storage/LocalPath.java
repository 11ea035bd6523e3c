package org.ziggurat.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** A file or a folder on a disk or a share. */
record LocalPath(Path path) implements StoragePath {
  @Override
  public Optional<Path> localPath() {
    return Optional.of(path);
  }

  @Override
  public String fileName() {
    return Objects.toString(path.getFileName(), "");
  }

  @Override
  public @Nullable StoragePath parent() {
    Path parent = path.toAbsolutePath().getParent();
    return parent == null ? null : new LocalPath(parent);
  }

  @Override
  public StoragePath resolve(String other) {
    return new LocalPath(path.resolve(other));
  }

  @Override
  public StoragePath resolveSibling(String other) {
    return new LocalPath(path.resolveSibling(other));
  }

  @Override
  public StoragePath absolute() {
    return new LocalPath(path.toAbsolutePath().normalize());
  }

  @Override
  public StoragePath realPath() throws IOException {
    return new LocalPath(Folders.realPath(path));
  }

  @Override
  public Kind kind(LinkOption... links) throws IOException {
    BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, links);
    return found.isDirectory() ? Kind.FOLDER : found.isRegularFile() ? Kind.FILE : Kind.OTHER;
  }

  @Override
  public List<StoragePath> entries() throws IOException {
    return Folders.list(path).stream().map(StoragePath::of).toList();
  }

  @Override
  public InputStream newInputStream() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public Optional<String> state() {
    try {
      BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(found.size() + " " + found.lastModifiedTime().toMillis());
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  @Override
  public StoredBytes open() throws IOException {
    return FileBytes.open(path);
  }

  @Override
  public Optional<StoredBytes> open(String key) {
    Path file = below(key);
    try {
      return Optional.of(FileBytes.open(file));
    } catch (NoSuchFileException e) {
      requireAbsent(file, e);
      return Optional.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  /**
   * A broken link or an unmounted drive must not be mistaken for a chunk that was never written.
   */
  private void requireAbsent(Path file, NoSuchFileException cause) {
    for (Path at = file; at != null && at.startsWith(path); at = at.getParent()) {
      if (Files.exists(at)) {
        return;
      }
      if (Files.isSymbolicLink(at)) {
        throw ZigguratException.damaged(at, "it is a link to something that is not there");
      }
    }
    throw ZigguratException.unreadable(path, cause);
  }

  @Override
  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  public Stream<String> list() {
    try {
      return Files.isDirectory(path)
          ? Files.list(path).map(path -> path.getFileName().toString())
          : Stream.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  @Override
  public boolean isFolder(String key) {
    return Files.isDirectory(below(key));
  }

  @Override
  public StoragePath folder(String key) {
    return new LocalPath(below(key));
  }

  /**
   * The path of a key.
   *
   * @throws ZigguratException if it leads out of this folder
   */
  private Path below(String key) {
    try {
      Path relative = path.getFileSystem().getPath(key);
      boolean leaves = relative.getRoot() != null;
      for (Path part : relative) {
        leaves |= part.toString().equals("..");
      }
      if (leaves) {
        throw ZigguratException.damaged(path, "the path \"" + key + "\" leads out of it");
      }
      return path.resolve(relative.normalize());
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(path, "it names a path that this system cannot open", e);
    }
  }

  // Written out because a record's own equals and hashCode are slow to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LocalPath local && path.equals(local.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
