package org.ziggurat.storage;

import java.lang.foreign.MemorySegment;
import java.util.function.BiConsumer;

/** A store that keeps nothing, and passes each value of {@link #putWhole} to a listener. */
public record NullStore(BiConsumer<String, byte[]> listener) implements Store {
  @Override
  public void putWhole(String key, byte[] value) {
    listener.accept(key, value);
  }

  @Override
  public void put(String key, MemorySegment value) {}

  @Override
  public Appender append(String key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void flush() {}

  @Override
  public void get(String key, MemorySegment into) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(String key) {}

  @Override
  public void close() {}
}
