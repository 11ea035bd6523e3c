package org.ziggurat.convert.size;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Store;

/** A store that touches no disk, and knows how large its values would be there. */
final class CountingStore implements Store {
  /** Thrown when a store that keeps its values is given more than it has room for. */
  static final class FullException extends ZigguratException {
    private static final long serialVersionUID = 1;

    FullException() {
      super("The output is too large to try in memory.");
    }
  }

  private final long roomBytes;
  private final BiConsumer<String, byte[]> onDocument;
  private final Map<String, Value> values = new HashMap<>();
  private long heldBytes;

  /**
   * An empty store.
   *
   * @param roomBytes for the values; with 0 none is kept, and all read as zeros
   * @param onDocument is given each value of {@link #putWhole}
   */
  CountingStore(long roomBytes, BiConsumer<String, byte[]> onDocument) {
    this.roomBytes = roomBytes;
    this.onDocument = onDocument;
  }

  /** The size of the values whose keys count. */
  synchronized long bytes(Predicate<String> counts) {
    return values.entrySet().stream()
        .filter(entry -> counts.test(entry.getKey()))
        .mapToLong(entry -> entry.getValue().size)
        .sum();
  }

  @Override
  public void put(String key, MemorySegment value) {
    append(key).append(value);
  }

  @Override
  public void putWhole(String key, byte[] value) {
    onDocument.accept(key, value);
    put(key, MemorySegment.ofArray(value));
  }

  @Override
  public synchronized Appender append(String key) {
    Value value = new Value();
    values.put(key, value);
    return value;
  }

  @Override
  public synchronized Editor edit(String key) {
    return values.computeIfAbsent(key, _ -> new Value());
  }

  @Override
  public void get(String key, MemorySegment into) {
    edit(key).read(0, into);
  }

  @Override
  public void delete(String key) {}

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private final class Value implements Appender, Editor {
    private byte[] bytes = {};
    private long size;

    @Override
    public long append(MemorySegment more) {
      synchronized (CountingStore.this) {
        long offset = size;
        write(offset, more);
        return offset;
      }
    }

    @Override
    public void write(long offset, MemorySegment more) {
      synchronized (CountingStore.this) {
        long growth = Math.max(0, offset + more.byteSize() - size);
        size += growth;
        if (roomBytes == 0) {
          return;
        }
        heldBytes += growth;
        if (heldBytes > roomBytes) {
          throw new FullException();
        }
        bytes = size > bytes.length ? Arrays.copyOf(bytes, (int) (size + offset / 2)) : bytes;
        MemorySegment.copy(more, JAVA_BYTE, 0, bytes, (int) offset, (int) more.byteSize());
      }
    }

    @Override
    public void read(long offset, MemorySegment into) {
      synchronized (CountingStore.this) {
        into.fill((byte) 0);
        if (offset < bytes.length) {
          int count = (int) Math.min(into.byteSize(), bytes.length - offset);
          MemorySegment.copy(bytes, (int) offset, into, JAVA_BYTE, 0, count);
        }
      }
    }

    @Override
    public long size() {
      synchronized (CountingStore.this) {
        return size;
      }
    }

    /** Values are cut only to what an earlier run committed, and there was none. */
    @Override
    public void truncate(long newSize) {}

    @Override
    public void finish() {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
