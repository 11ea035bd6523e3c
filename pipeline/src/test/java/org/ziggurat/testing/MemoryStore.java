package org.ziggurat.testing;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.storage.Store;

/** A store in memory that counts how often each key is written and read. */
public final class MemoryStore implements Store {
  public final Map<String, byte[]> values = new ConcurrentHashMap<>();
  public final Map<String, Integer> writes = new ConcurrentHashMap<>();
  public final Map<String, Integer> reads = new ConcurrentHashMap<>();

  @Override
  public void put(String key, MemorySegment value) {
    values.put(key, value.toArray(JAVA_BYTE));
    writes.merge(key, 1, Integer::sum);
  }

  @Override
  public Appender append(String key) {
    ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    return new Appender() {
      @Override
      public synchronized long append(MemorySegment bytes) {
        pieces.writeBytes(bytes.toArray(JAVA_BYTE));
        return pieces.size() - bytes.byteSize();
      }

      @Override
      public void finish() {
        put(key, MemorySegment.ofArray(pieces.toByteArray()));
      }
    };
  }

  @Override
  public void flush() {}

  @Override
  public void get(String key, MemorySegment into) {
    reads.merge(key, 1, Integer::sum);
    assertThat(values.get(key)).hasSize((int) into.byteSize());
    into.copyFrom(MemorySegment.ofArray(values.get(key)));
  }

  @Override
  public void delete(String key) {
    values.keySet().removeIf(each -> each.equals(key) || each.startsWith(key + "/"));
  }

  @Override
  public void close() {}
}
