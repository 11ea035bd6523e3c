package org.ziggurat.store;

import java.lang.foreign.MemorySegment;
import org.ziggurat.error.ZigguratException;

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

  /** A value that any number of threads add to. */
  interface Appender {
    /** Returns the offset at which the bytes went. */
    long append(MemorySegment bytes);

    /** Called once, after every {@link #append} has returned. */
    void finish();
  }
}
