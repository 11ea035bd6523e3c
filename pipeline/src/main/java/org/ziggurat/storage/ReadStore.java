package org.ziggurat.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.SourceFile;

/**
 * A tree of files, seen from one of its folders. Keys are relative, with slashes between their
 * parts. A store is thread-safe, and its {@code toString} is its location, for messages.
 */
public interface ReadStore extends SourceFile {

  /**
   * Opens a file.
   *
   * @return nothing only if the file is certainly absent, never because it cannot be reached
   * @throws ZigguratException if it cannot be reached
   */
  Optional<StoredBytes> open(String key);

  /** As {@link #open}, for a file that will be read from its start to its end. */
  default Optional<StoredBytes> openWhole(String key) {
    return open(key);
  }

  /** Lets a store on a server look up, all at once, files that will be opened one by one. */
  default void expect(Supplier<List<String>> keys) {}

  /** As {@link #expect}, for a folder and some files that it may hold. */
  default void expectFolder(String key, List<String> names) {}

  /** The names in this folder, in no order; none if it is absent. The stream must be closed. */
  Stream<String> list();

  /** Whether {@link #list} gives files too. A web server can list only folders, at best. */
  default boolean canList() {
    return true;
  }

  /** Whether its files lie in one file, such as a ZIP file, and so change only when that does. */
  default boolean isInArchive() {
    return false;
  }

  /** Whether a key is that of a folder. */
  boolean isFolder(String key);

  /**
   * The store below a key, which need not exist.
   *
   * @throws ZigguratException if the key leads out of this store
   */
  StoragePath folder(String key);

  /** The last part of this store's location. */
  String name();

  /** A key's location, for messages. */
  String locate(String key);
}
