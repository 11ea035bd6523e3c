package org.ziggurat.util;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thread-safe cache that drops the least recently used values beyond a total size. */
public final class LruCache<K, V> {
  private static final int LOCKS = 64;

  private final long capacity;
  private final ToLongFunction<V> sizeOf;
  private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
  private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();
  private long size;

  public LruCache(long capacity, ToLongFunction<V> sizeOf) {
    this.capacity = capacity;
    this.sizeOf = sizeOf;
  }

  /** A key's value, made if it is not cached. Other threads that want it meanwhile wait. */
  public V get(K key, Supplier<V> maker) {
    synchronized (locks.get(Math.floorMod(key.hashCode(), LOCKS))) {
      V value = find(key);
      if (value == null) {
        value = maker.get();
        keep(key, value);
      }
      return value;
    }
  }

  /** A key's value, if it is cached. */
  public synchronized @Nullable V find(K key) {
    return values.get(key);
  }

  public synchronized void clear() {
    values.clear();
    size = 0;
  }

  public synchronized void keep(K key, V value) {
    V old = values.put(key, value);
    size += sizeOf.applyAsLong(value) - (old == null ? 0 : sizeOf.applyAsLong(old));
    for (Iterator<V> oldest = values.values().iterator(); size > capacity; ) {
      size -= sizeOf.applyAsLong(oldest.next());
      oldest.remove();
    }
  }
}
