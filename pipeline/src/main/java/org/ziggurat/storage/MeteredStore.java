package org.ziggurat.storage;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/** Counts the bytes and the time that pass through another store. */
public class MeteredStore implements Store {
  private final Store store;
  private final StoreMeter meter;

  public MeteredStore(Store store, StoreMeter meter) {
    this.store = store;
    this.meter = meter;
  }

  @Override
  public void put(String key, MemorySegment value) {
    long start = System.nanoTime();
    store.put(key, value);
    meter.wrote(value.byteSize(), start);
  }

  @Override
  public Appender append(String key) {
    long opening = System.nanoTime();
    Appender appender = store.append(key);
    meter.wrote(0, opening);
    return new Appender() {
      @Override
      public long append(MemorySegment bytes) {
        long start = System.nanoTime();
        long offset = appender.append(bytes);
        meter.wrote(bytes.byteSize(), start);
        return offset;
      }

      @Override
      public void write(long offset, MemorySegment bytes) {
        long start = System.nanoTime();
        appender.write(offset, bytes);
        meter.wrote(bytes.byteSize(), start);
      }

      @Override
      public void finish() {
        long start = System.nanoTime();
        appender.finish();
        meter.wrote(0, start);
      }
    };
  }

  @Override
  public Editor edit(String key) {
    Editor editor = store.edit(key);
    return new Editor() {
      @Override
      public long size() {
        return editor.size();
      }

      @Override
      public void read(long offset, MemorySegment into) {
        editor.read(offset, into); // Sinks read their indices this way, and never voxels.
      }

      @Override
      public void write(long offset, MemorySegment bytes) {
        long start = System.nanoTime();
        editor.write(offset, bytes);
        meter.wrote(bytes.byteSize(), start);
      }

      @Override
      public void truncate(long size) {
        editor.truncate(size);
      }

      @Override
      public void flush() {
        editor.flush();
      }

      @Override
      public void close() {
        editor.close();
      }
    };
  }

  @Override
  public Path folder() {
    return store.folder();
  }

  @Override
  public long adopt(String key) {
    long start = System.nanoTime();
    long size = store.adopt(key);
    meter.wrote(size, start);
    return size;
  }

  @Override
  public void flush() {
    store.flush();
  }

  @Override
  public void get(String key, MemorySegment into) {
    store.get(key, into);
    meter.read(into.byteSize());
  }

  @Override
  public StoredBytes open(String key) {
    return store.open(key);
  }

  @Override
  public void delete(String key) {
    store.delete(key);
  }

  @Override
  public void close() {
    store.close();
  }
}
