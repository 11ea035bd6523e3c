package org.ziggurat.storage.remote;

import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;

/** A store on a server. Unlike {@link Files#exists}, it never takes a refusal for an absence. */
record RemoteFolder(RemotePath root) implements ReadStore {
  @Override
  public Optional<StoredBytes> open(String key) {
    return root.files().open(resolve(key).key()).map(file -> file);
  }

  @Override
  public Optional<StoredBytes> openWhole(String key) {
    return root.files().openWhole(resolve(key).key()).map(file -> file);
  }

  @Override
  public void expect(Supplier<List<String>> keys) {
    Parallel.forEach(keys.get().stream(), key -> root.files().version(resolve(key).key()));
  }

  @Override
  public void expectFolder(String key, List<String> names) {
    RemotePath folder = resolve(key);
    // A web server's folder is found by reading its metadata anyway.
    if (canList() && !root.files().tree().lacksFolder(folder.key())) {
      RemotePath.expect(names.stream().map(folder::resolve).toList(), List.of(folder));
    }
  }

  @Override
  public Stream<String> list() {
    return root.files().tree().names(root.key());
  }

  @Override
  public boolean canList() {
    return root.bucket().isPresent();
  }

  @Override
  public boolean isFolder(String key) {
    return root.files().tree().isFolder(resolve(key).key());
  }

  @Override
  public ReadStore folder(String key) {
    return new RemoteFolder(resolve(key));
  }

  @Override
  public String name() {
    return Objects.toString(root.getFileName(), "image");
  }

  @Override
  public String locate(String key) {
    return root.resolve(key).toString();
  }

  private RemotePath resolve(String key) {
    if (key.startsWith("/") || ("/" + key + "/").contains("/../")) {
      throw ZigguratException.damaged(root, "the path \"" + key + "\" leads out of it");
    }
    return (RemotePath) root.resolve(key).normalize();
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
