package org.ziggurat.storage;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.json.Json;

/**
 * A place to write. It is thread-safe, and reports failure as a {@link ZigguratException}. What is
 * written is whole and durable only once {@link #flush()} has returned.
 */
public interface Store extends AutoCloseable {
  /** Writes a value, replacing any other. A crash before the next flush may leave part of it. */
  void put(String key, MemorySegment value);

  /** Starts a value that is written in pieces. It appears under its key only when finished. */
  Appender append(String key);

  /** Waits until every value that was put or finished before this call is durable. */
  void flush();

  /** Fills a buffer with a value, which must have exactly that size. */
  void get(String key, MemorySegment into);

  /** Opens a value that has been flushed, to read parts of it. */
  default StoredBytes open(String key) {
    throw new UnsupportedOperationException();
  }

  /** Removes a value, or all values below a key. */
  void delete(String key);

  /** Abandons unfinished values. */
  @Override
  void close();

  /** Writes a small value that appears whole or not at all. */
  default void putWhole(String key, byte[] value) {
    Appender appender = append(key);
    appender.append(MemorySegment.ofArray(value));
    appender.finish();
  }

  /** The same for a tree of maps and lists, as JSON. */
  default void putJson(String key, Object document) {
    putWhole(key, Json.write(document));
  }

  /**
   * Opens a value, which is made if it is absent, to be changed in place across several runs. It is
   * closed with the store.
   */
  default Editor edit(String key) {
    throw needsDisk();
  }

  /** The folder whose files are the values, for a library that writes them by itself. */
  default Path folder() {
    throw needsDisk();
  }

  /** Treats a file that was written into {@link #folder()} as put, and returns its size. */
  default long adopt(String key) {
    throw needsDisk();
  }

  private static ZigguratException needsDisk() {
    return new ZigguratException(
        "This format can be written only to a disk or a share; choose another output.");
  }

  /** A value that any number of threads read and write at offsets of their choice. */
  interface Editor {
    long size();

    /** Fills the buffer, with zeros for what lies past the value's end. */
    void read(long offset, MemorySegment into);

    void write(long offset, MemorySegment bytes);

    void truncate(long size);

    /** Waits until what has been written is durable. */
    void flush();

    /** Lets go of the value before the store is closed, without making it durable. */
    void close();
  }

  /** A value that any number of threads add to. */
  interface Appender {
    /** Returns the offset at which the bytes went. */
    long append(MemorySegment bytes);

    /** Writes at an offset of the caller's choice, and leaves the next append's where it was. */
    default void write(long offset, MemorySegment bytes) {
      throw needsDisk();
    }

    /** Called once, after every {@link #append} has returned. */
    void finish();
  }
}
