package org.ziggurat.storage.remote;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Url;

/** A path on a server. If it is absolute it prints as its URL, without the secrets. */
public final class RemotePath implements Path, Nearness.Remote {
  private final RemoteFileSystem system;
  private final boolean absolute;
  private final List<String> names;

  RemotePath(RemoteFileSystem system, boolean absolute, List<String> names) {
    this.system = system;
    this.absolute = absolute;
    this.names = names;
  }

  /**
   * The path for a URL. Nothing is asked of the server yet, and what is learnt of it later is
   * shared only by the paths that are made from this one.
   */
  public static Path of(Url url, Settings settings) {
    // The JDK keeps five idle connections to a server, and would open most anew for each request.
    System.getProperties().putIfAbsent("http.maxConnections", "128");
    return new RemoteFileSystem(new RemoteFiles(server(url, settings)))
        .getPath("/" + url.key())
        .normalize();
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

  /** The same path, with all that was learnt of the server forgotten. */
  public RemotePath afresh() {
    return new RemotePath(new RemoteFileSystem(new RemoteFiles(files().server())), absolute, names);
  }

  /** The bucket that holds this path; nothing on a web server. */
  public Optional<Bucket> bucket() {
    return files().server() instanceof Bucket bucket ? Optional.of(bucket) : Optional.empty();
  }

  /** Says that the work which uses this path, and those made from it, is cancelled. */
  public void hurry() {
    files().server().retries().haste().begin();
  }

  /** The path below the server's root. */
  public String key() {
    return String.join("/", normalize().names);
  }

  @Override
  public StoredBytes open() throws IOException {
    return files().open(key()).orElseThrow(() -> new NoSuchFileException(toString()));
  }

  @Override
  public ReadStore store() {
    return new RemoteFolder(this);
  }

  /** Looks up, all at once, files and folders of a server that will be asked about one by one. */
  public static void expect(List<Path> files, List<Path> folders) {
    RemoteFiles.expect(
        Stream.concat(
            files.stream()
                .map(RemotePath::cast)
                .map(file -> () -> file.files().version(file.key())),
            folders.stream().map(folder -> () -> Files.isDirectory(folder))));
  }

  /** Asks the server for text that changes when this file does; nothing if it is absent. */
  public Optional<String> stampFile() {
    return files().ask(key()).map(version -> version.size() + " " + version.tag());
  }

  /** Asks the server for text that changes when this folder does, leaving some paths out. */
  public void stampFolder(Set<Path> leftOut, Consumer<String> into) {
    files()
        .tree()
        .stamp(
            key(), key -> leftOut.stream().noneMatch(system.getPath("/" + key)::startsWith), into);
  }

  /** Has files that were absent, and folders that were listed, asked for again when next needed. */
  public void forgetAbsences() {
    files().forgetAbsences();
  }

  RemoteFiles files() {
    return system.files();
  }

  static RemotePath cast(Path path) {
    if (path instanceof RemotePath remote) {
      return remote;
    }
    throw new ProviderMismatchException();
  }

  @Override
  public FileSystem getFileSystem() {
    return system;
  }

  @Override
  public boolean isAbsolute() {
    return absolute;
  }

  @Override
  public @Nullable Path getRoot() {
    return absolute ? new RemotePath(system, true, List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() <= (absolute ? 0 : 1)
        ? null
        : new RemotePath(system, absolute, names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int begin, int end) {
    if (begin < 0 || begin >= end || end > names.size()) {
      throw new IllegalArgumentException("No names from " + begin + " to " + end);
    }
    return new RemotePath(system, false, names.subList(begin, end));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof RemotePath start
        && start.names.size() <= names.size()
        && start.equals(new RemotePath(system, absolute, names.subList(0, start.names.size())));
  }

  @Override
  public boolean endsWith(Path other) {
    return other instanceof RemotePath end
        && (end.absolute
            ? equals(end)
            : end.names.equals(
                names.subList(Math.max(0, names.size() - end.names.size()), names.size())));
  }

  @Override
  public RemotePath normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      if (name.equals("..") && !kept.isEmpty() && !kept.getLast().equals("..")) {
        kept.removeLast();
      } else if (!name.equals(".") && !(absolute && name.equals(".."))) {
        kept.add(name);
      }
    }
    return new RemotePath(system, absolute, kept);
  }

  @Override
  public Path resolve(Path other) {
    RemotePath rest = cast(other);
    return rest.absolute
        ? rest
        : new RemotePath(
            system, absolute, Stream.concat(names.stream(), rest.names.stream()).toList());
  }

  @Override
  public Path relativize(Path other) {
    List<String> theirs = cast(other).names;
    int shared = 0;
    while (shared < Math.min(names.size(), theirs.size())
        && names.get(shared).equals(theirs.get(shared))) {
      shared++;
    }
    List<String> way = new ArrayList<>(Collections.nCopies(names.size() - shared, ".."));
    way.addAll(theirs.subList(shared, theirs.size()));
    return new RemotePath(system, false, way);
  }

  @Override
  public URI toUri() {
    try {
      return URI.create(files().server().origin() + new URI(null, null, "/" + key(), null));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Path toAbsolutePath() {
    return new RemotePath(system, true, names);
  }

  @Override
  public File toFile() {
    throw needsDisk();
  }

  ZigguratException needsDisk() {
    return new ZigguratException(
        this + " can be used for this only on a disk or a share; download it first.");
  }

  /** A server has no links. */
  @Override
  public Path toRealPath(LinkOption... options) {
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RemotePath path
        && names.equals(path.names)
        && absolute == path.absolute
        && files().server().origin().equals(path.files().server().origin());
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  @Override
  public String toString() {
    String key = String.join("/", names);
    return absolute ? files().server().locate(key) : key;
  }
}
