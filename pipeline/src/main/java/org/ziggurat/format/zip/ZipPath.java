package org.ziggurat.format.zip;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;

/**
 * A file or a folder in a ZIP file. It prints as if the ZIP file were a folder.
 *
 * @param key empty for the top
 */
record ZipPath(ZipArchive archive, String key) implements StoragePath {
  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public boolean isInArchive() {
    return true;
  }

  @Override
  public String fileName() {
    return key.isEmpty() ? archive.file.fileName() : key.substring(key.lastIndexOf('/') + 1);
  }

  @Override
  public @Nullable StoragePath parent() {
    return key.isEmpty() ? null : resolve("..");
  }

  @Override
  public ZipPath resolve(String other) {
    List<String> names = new ArrayList<>();
    for (String name : (key + "/" + other).split("/", -1)) {
      if (name.equals("..") && !names.isEmpty()) {
        names.removeLast();
      } else if (!List.of("", ".", "..").contains(name)) {
        names.add(name);
      }
    }
    return new ZipPath(archive, String.join("/", names));
  }

  @Override
  public StoragePath resolveSibling(String other) {
    return resolve("../" + other);
  }

  @Override
  public ZipPath folder(String below) {
    if (below.startsWith("/") || ("/" + below + "/").contains("/../")) {
      throw ZigguratException.damaged(this, "the path \"" + below + "\" leads out of it");
    }
    return resolve(below);
  }

  @Override
  public Kind kind(LinkOption... links) throws IOException {
    if (isFolder("")) {
      return Kind.FOLDER;
    }
    return archive
        .directory
        .find(key)
        .map(_ -> Kind.FILE)
        .orElseThrow(() -> new NoSuchFileException(toString()));
  }

  @Override
  public boolean isFolder(String below) {
    return folder(below).list().findAny().isPresent();
  }

  @Override
  public Stream<String> list() {
    return archive.directory.names(key.isEmpty() ? "" : key + "/");
  }

  @Override
  public List<StoragePath> entries() {
    return list().<StoragePath>map(this::resolve).toList();
  }

  @Override
  public Optional<StoredBytes> open(String below) {
    return archive.open(folder(below).key);
  }

  @Override
  public StoredBytes open() throws IOException {
    return archive.open(key).orElseThrow(() -> new NoSuchFileException(toString()));
  }

  @Override
  public InputStream newInputStream() throws IOException {
    StoredBytes file = open();
    byte[] bytes = new byte[(int) Math.min(file.size(), Json.LARGEST_DOCUMENT)];
    file.read(0, MemorySegment.ofArray(bytes));
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public Optional<String> state() {
    return archive.directory.find(key).map(item -> item.size() + " " + item.crc());
  }

  @Override
  public String toString() {
    return key.isEmpty() ? archive.file.toString() : archive.file + "/" + key;
  }
}
