package org.ziggurat.convert;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoredBytes;

/** Fails one write, after tearing it if asked to, and every write after that. */
final class FailingStore implements Store {
  private final Store store;
  private final AtomicInteger writesLeft;
  private final boolean tears;

  FailingStore(Store store, AtomicInteger writesLeft, boolean tears) {
    this.store = store;
    this.writesLeft = writesLeft;
    this.tears = tears;
  }

  private void failIfDue(Runnable tornWrite) {
    int left = writesLeft.getAndDecrement();
    if (left == 0 && tears) {
      tornWrite.run();
    }
    if (left <= 0) {
      throw new ZigguratException("The disk has gone.");
    }
  }

  @Override
  public void put(String key, MemorySegment value) {
    failIfDue(() -> store.put(key, value.asSlice(0, value.byteSize() / 2)));
    store.put(key, value);
  }

  @Override
  public Appender append(String key) {
    Appender appender = store.append(key);
    return new Appender() {
      @Override
      public long append(MemorySegment bytes) {
        failIfDue(() -> appender.append(bytes.asSlice(0, bytes.byteSize() / 2)));
        return appender.append(bytes);
      }

      @Override
      public void finish() {
        failIfDue(() -> {});
        appender.finish();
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
