package org.ziggurat.format.volume;

import java.io.FilterInputStream;
import java.io.InputStream;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/**
 * A file that lies within another, or is made of it, for readers that take a path. It has no
 * neighbours.
 */
public final class InnerFile implements StoragePath {
  private final StoragePath outer;
  private final String name;
  private final Supplier<StoredBytes> opener;

  /** With an empty name, it goes by that of the outer file. */
  public InnerFile(StoragePath outer, String name, Supplier<StoredBytes> opener) {
    this.outer = outer;
    this.name = name;
    this.opener = opener;
  }

  @Override
  public StoredBytes open() {
    return opener.get();
  }

  @Override
  public Optional<StoredBytes> open(String key) {
    return Optional.empty();
  }

  @Override
  public InputStream newInputStream() {
    StoredBytes file = open();
    return new FilterInputStream(new StoredBytesStream(file, 0)) {
      @Override
      public void close() {
        file.close();
      }
    };
  }

  @Override
  public Kind kind(LinkOption... links) {
    return Kind.FILE;
  }

  @Override
  public String fileName() {
    return name.isEmpty() ? outer.fileName() : name;
  }

  @Override
  public StoragePath parent() {
    return outer;
  }

  @Override
  public StoragePath resolve(String other) {
    throw ZigguratException.damaged(this, "it refers to another file");
  }

  @Override
  public StoragePath resolveSibling(String other) {
    return resolve(other);
  }

  @Override
  public StoragePath folder(String key) {
    return resolve(key);
  }

  @Override
  public boolean isFolder(String key) {
    return false;
  }

  @Override
  public List<StoragePath> entries() {
    return List.of();
  }

  @Override
  public Stream<String> list() {
    return Stream.empty();
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public Optional<String> state() {
    return outer.state();
  }

  @Override
  public boolean isInArchive() {
    return true;
  }

  @Override
  public boolean hasHighLatency() {
    return outer.hasHighLatency();
  }

  @Override
  public String toString() {
    return name.isEmpty() ? outer.toString() : outer + "/" + name;
  }
}
