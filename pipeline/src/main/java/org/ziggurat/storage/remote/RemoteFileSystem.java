package org.ziggurat.storage.remote;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One server as a read-only file system. It holds nothing that needs closing. */
final class RemoteFileSystem extends FileSystem {
  private static final FileSystemProvider PROVIDER = new RemoteProvider();

  private final RemoteFiles files;

  RemoteFileSystem(RemoteFiles files) {
    this.files = files;
  }

  RemoteFiles files() {
    return files;
  }

  @Override
  public RemotePath getPath(String first, String... more) {
    List<String> names =
        Stream.concat(Stream.of(first), Stream.of(more))
            .flatMap(part -> Stream.of(part.split("/")))
            .filter(name -> !name.isEmpty())
            .toList();
    return new RemotePath(this, first.startsWith("/"), names);
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    PathMatcher local = FileSystems.getDefault().getPathMatcher(pattern);
    return path -> {
      try {
        return local.matches(Path.of(path.toString()));
      } catch (InvalidPathException _) {
        return false;
      }
    };
  }

  @Override
  public FileSystemProvider provider() {
    return PROVIDER;
  }

  @Override
  public void close() {}

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
