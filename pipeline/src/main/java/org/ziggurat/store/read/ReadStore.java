package org.ziggurat.store.read;

import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;

/**
 * A tree of files, seen from one of its folders. Keys are relative, with slashes between their
 * parts. A store is thread-safe, and its {@code toString} is its location, for messages.
 */
public interface ReadStore {
  /**
   * Opens a file.
   *
   * @return nothing only if the file is certainly absent, never because it cannot be reached
   * @throws ZigguratException if it cannot be reached
   */
  Optional<StoredBytes> open(String key);

  /** The names in this folder, in no order; none if it is absent. The stream must be closed. */
  Stream<String> list();

  /** Whether a key is that of a folder. */
  boolean isFolder(String key);

  /**
   * The store below a key, which need not exist.
   *
   * @throws ZigguratException if the key leads out of this store
   */
  ReadStore folder(String key);

  /** The last part of this store's location. */
  String name();

  /** A key's location, for messages. */
  String locate(String key);
}
