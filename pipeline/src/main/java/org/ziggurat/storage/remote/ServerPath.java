package org.ziggurat.storage.remote;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.AccessDeniedException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Url;

/**
 * A file or a folder in a bucket or on a web server. It prints as its URL, without the secrets.
 * Paths that are derived from one another share a cache of the server's answers.
 */
public final class ServerPath implements StoragePath {
  private final RemoteFiles files;
  private final String key;

  private ServerPath(RemoteFiles files, String key) {
    this.files = files;
    this.key = key;
  }

  /** The path for a URL. No request is sent yet. */
  public static StoragePath of(Url url, Settings settings) {
    // The JDK keeps five idle connections to a server, and would open most anew for each request.
    System.getProperties().putIfAbsent("http.maxConnections", "128");
    return new ServerPath(new RemoteFiles(server(url, settings), false), "").resolve(url.key());
  }

  private static Server server(Url url, Settings settings) {
    if (url.scheme().matches("https?")) {
      return new WebServer(url);
    }
    if (!url.isS3()) {
      throw new SettingsException(
          url
              + " is a kind of URL that Ziggurat cannot open; give a path, or one that begins with"
              + " s3:// or https://.");
    }
    if (!url.user().isEmpty() || !url.query().isEmpty()) {
      throw new SettingsException(
          url
              + " was given with keys or a query, which s3:// does not take; use a profile or the"
              + " AWS_ variables.");
    }
    if (!url.host().matches("[\\w.-]{3,255}")) {
      throw new SettingsException(
          url + " does not begin with a bucket's name; write s3://BUCKET/FOLDER.");
    }
    return new Bucket(url.host(), settings);
  }

  /** The path below the server's root, with no slash at either end. */
  public String key() {
    return key;
  }

  /** The bucket that holds this path; nothing on a web server. */
  public Optional<Bucket> bucket() {
    return files.server() instanceof Bucket bucket ? Optional.of(bucket) : Optional.empty();
  }

  RemoteFiles files() {
    return files;
  }

  /** Shortens all waits for this path's server, because the job is cancelled. */
  public void stopWaiting() {
    files.server().retries().cancelTimeout().begin();
  }

  /** Drops the cached listings, and the cached answers that a file is absent. */
  public void forgetAbsences() {
    files.forgetAbsences();
  }

  /** Gives text that changes when this folder does, leaving some paths out. */
  public void stampFolder(Set<StoragePath> leftOut, Consumer<String> into) {
    files
        .tree()
        .stamp(key, each -> leftOut.stream().noneMatch(resolve("/" + each)::startsWith), into);
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public String fileName() {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  @Override
  public @Nullable StoragePath parent() {
    return key.isEmpty() ? null : resolve("..");
  }

  @Override
  public ServerPath resolve(String other) {
    List<String> names = new ArrayList<>();
    for (String name : (other.startsWith("/") ? other : key + "/" + other).split("/", -1)) {
      if (name.equals("..") && !names.isEmpty()) {
        names.removeLast();
      } else if (!List.of("", ".", "..").contains(name)) {
        names.add(name);
      }
    }
    return new ServerPath(files, String.join("/", names));
  }

  @Override
  public ServerPath resolveSibling(String other) {
    return resolve("..").resolve(other);
  }

  @Override
  public Kind kind(LinkOption... links) throws IOException {
    files.expectEither(key);
    DeniedException denial = null;
    try {
      if (files.version(key).isPresent()) {
        return Kind.FILE;
      }
    } catch (DeniedException e) {
      denial = e; // Many servers deny a request for a folder.
    }
    try {
      if (files.tree().isFolder(key)) {
        return Kind.FOLDER;
      }
    } catch (DeniedException e) {
      denial = denial == null ? e : denial;
    }
    if (denial == null) {
      throw new NoSuchFileException(toString());
    }
    throw (IOException) new AccessDeniedException(toString()).initCause(denial);
  }

  @Override
  public List<StoragePath> entries() {
    return list().<StoragePath>map(this::resolve).toList();
  }

  @Override
  public StoredBytes open() throws IOException {
    return files.open(key).orElseThrow(() -> new NoSuchFileException(toString()));
  }

  @Override
  public Optional<StoredBytes> open(String below) {
    return files.open(folder(below).key);
  }

  @Override
  public Optional<StoredBytes> openWhole(String below) {
    return files.openWhole(folder(below).key);
  }

  @Override
  public InputStream newInputStream() throws IOException {
    StoredBytes file = open(); // It holds no connection, so it needs no closing.
    return new InputStream() {
      private long position;

      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int offset, int length) {
        int count = (int) Math.min(length, file.size() - position);
        file.readStructure(position, MemorySegment.ofArray(into).asSlice(offset, count));
        position += count;
        return count == 0 && length > 0 ? -1 : count;
      }
    };
  }

  @Override
  public Optional<String> state() {
    return files.ask(key).map(version -> version.size() + " " + version.tag());
  }

  @Override
  public boolean hasHighLatency() {
    return true;
  }

  @Override
  public void expect(Supplier<List<String>> keys) {
    Parallel.forEach(keys.get().stream(), below -> files.version(folder(below).key));
  }

  @Override
  public void expect(List<StoragePath> someFiles, List<StoragePath> folders) {
    RemoteFiles.expect(
        Stream.concat(
            someFiles.stream().map(file -> () -> files.version(((ServerPath) file).key)),
            folders.stream().map(folder -> () -> folder.isDirectory())));
  }

  @Override
  public void expectFolder(String below, List<String> names) {
    ServerPath folder = folder(below);
    // A web server's folder is found by reading its metadata anyway.
    if (canList() && !files.tree().lacksFolder(folder.key)) {
      expect(names.stream().<StoragePath>map(folder::resolve).toList(), List.of(folder));
    }
  }

  @Override
  public ServerPath uncached() {
    return new ServerPath(new RemoteFiles(files.server(), files.isInput()), key);
  }

  /** The same path for reading an image, for which a bucket need not allow listing. */
  public ServerPath asInput() {
    return new ServerPath(new RemoteFiles(files.server(), true), key);
  }

  @Override
  public Stream<String> list() {
    return files.tree().names(key);
  }

  @Override
  public boolean canList() {
    return files.tree().canList(key);
  }

  /** Throws if access is denied, which {@link #isDirectory} takes for an absence. */
  @Override
  public boolean isFolder(String below) {
    return files.tree().isFolder(folder(below).key);
  }

  @Override
  public ServerPath folder(String below) {
    if (below.startsWith("/") || ("/" + below + "/").contains("/../")) {
      throw ZigguratException.damaged(this, "the path \"" + below + "\" leads out of it");
    }
    return resolve(below);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ServerPath path && toString().equals(path.toString());
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return files.server().locate(key);
  }
}
