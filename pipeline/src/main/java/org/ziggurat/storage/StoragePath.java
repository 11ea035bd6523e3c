package org.ziggurat.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.SourceFile;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * The address of a file or a folder, on a disk or a server, which need not exist. It is also the
 * {@link ReadStore} of whatever lies below it.
 */
public interface StoragePath extends ReadStore {
  /** What is at a path. {@code OTHER} is a pipe, a device, or a link that is not followed. */
  enum Kind {
    FILE,
    FOLDER,
    OTHER
  }

  static StoragePath of(Path path) {
    return new LocalPath(path);
  }

  /** The path of one of a dataset's files. */
  static StoragePath of(SourceFile file) {
    return file instanceof StoragePath path ? path : of(file.localPath().orElseThrow());
  }

  /**
   * The path on a disk, for code that cannot work with a server.
   *
   * @throws ZigguratException if this is on a server
   */
  default Path onDisk() {
    Optional<Path> local = localPath();
    if (local.isEmpty()) {
      throw new ZigguratException(
          this + " can be used for this only on a disk or a share; download it first.");
    }
    return local.get();
  }

  /** The last part as it is written, which may be {@code ..}; empty for a root. */
  String fileName();

  /** The folder that holds this path, as an absolute path; null for a root. */
  @Nullable StoragePath parent();

  /** As {@link Path#resolve(String)}. Unlike {@link #folder}, it may lead out of this folder. */
  StoragePath resolve(String other);

  StoragePath resolveSibling(String other);

  @Override
  default String name() {
    String name = absolute().fileName();
    return name.isEmpty() ? "image" : name;
  }

  @Override
  default String locate(String key) {
    return resolve(key).toString();
  }

  /** This path made absolute and free of {@code .} and {@code ..}. Links are not resolved. */
  default StoragePath absolute() {
    return this;
  }

  /** This path with its links resolved, as far as it exists. */
  default StoragePath realPath() throws IOException {
    return this;
  }

  /** Whether this is, or lies in, another path. Both must be absolute. */
  default boolean startsWith(StoragePath other) {
    StoragePath parent = parent();
    return equals(other) || (parent != null && parent.startsWith(other));
  }

  /**
   * Looks this path up.
   *
   * @throws IOException if it is absent, or may not be looked at
   * @throws ZigguratException if its server fails
   */
  Kind kind(LinkOption... links) throws IOException;

  /** False too if access is denied, as in {@link java.nio.file.Files} and the next two methods. */
  default boolean exists(LinkOption... links) {
    return kindOrNull(links) != null;
  }

  default boolean isRegularFile(LinkOption... links) {
    return kindOrNull(links) == Kind.FILE;
  }

  default boolean isDirectory(LinkOption... links) {
    return kindOrNull(links) == Kind.FOLDER;
  }

  private @Nullable Kind kindOrNull(LinkOption... links) {
    try {
      return kind(links);
    } catch (IOException _) {
      return null;
    }
  }

  /** The files and folders in this folder, in no order. */
  List<StoragePath> entries() throws IOException;

  /**
   * Opens this file.
   *
   * @throws NoSuchFileException if it is absent
   */
  StoredBytes open() throws IOException;

  /** Opens a file of metadata, to be read from its start. */
  InputStream newInputStream() throws IOException;

  default long size() throws IOException {
    try (StoredBytes file = open()) {
      return file.size();
    }
  }

  /** A whole file of metadata, whose size the caller has checked. */
  default byte[] readAllBytes() throws IOException {
    // One read of the right length is one request to a server.
    byte[] bytes = new byte[Math.toIntExact(size())];
    try (InputStream in = newInputStream()) {
      return Arrays.copyOf(bytes, in.readNBytes(bytes, 0, bytes.length));
    }
  }

  /** This file's content; absent if it is no file, or larger than {@link Json#LARGEST_DOCUMENT}. */
  default JsonValue readJson() throws IOException {
    return isRegularFile() && size() <= Json.LARGEST_DOCUMENT
        ? Json.read(readAllBytes(), this)
        : new JsonValue(null, toString(), "");
  }

  /** Text that changes when this file does, never from a cache; nothing if the file is absent. */
  Optional<String> state();

  /** Whether each request waits for a round trip, so that few long reads beat many short ones. */
  default boolean hasHighLatency() {
    return false;
  }

  /** Looks up, all at once, paths on the same server that will be asked about one by one. */
  default void expect(List<StoragePath> files, List<StoragePath> folders) {}

  /** The same path, without what has been cached of its server. */
  default StoragePath uncached() {
    return this;
  }
}
