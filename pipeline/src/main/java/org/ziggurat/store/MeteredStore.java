package org.ziggurat.store;

import java.lang.foreign.MemorySegment;

/** Counts the bytes and the time that pass through another store. */
public final class MeteredStore implements Store {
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
      public void finish() {
        long start = System.nanoTime();
        appender.finish();
        meter.wrote(0, start);
      }
    };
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
  public void delete(String key) {
    store.delete(key);
  }

  @Override
  public void close() {
    store.close();
  }
}
