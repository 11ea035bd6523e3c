package org.ziggurat.format.zarr.read;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shard indexes that one input's readers used last, so that each is read once. */
public final class ShardIndexCache {
  /** The most chunks in one shard, whose index then takes half the cache. */
  static final int MOST_CHUNKS = 1 << 20;

  private static final long CAPACITY_BYTES = 32L * MOST_CHUNKS;
  private static final int ENTRY_OVERHEAD_BYTES = 512;

  private final Map<String, long[]> indexes = new LinkedHashMap<>(16, 0.75f, true);
  private final List<Object> locks = Stream.generate(Object::new).limit(64).toList();
  private long bytes;

  ShardIndexCache() {}

  /** A shard's index. Of several threads that want the same one, one reads and the others wait. */
  long[] get(String shard, long shardBytes, Supplier<long[]> reader) {
    String key = shardBytes + " bytes: " + shard;
    synchronized (locks.get(Math.floorMod(key.hashCode(), locks.size()))) {
      long[] index = find(key);
      if (index == null) {
        index = reader.get();
        keep(key, index);
      }
      return index;
    }
  }

  private synchronized long @Nullable [] find(String key) {
    return indexes.get(key);
  }

  private synchronized void keep(String key, long[] index) {
    indexes.put(key, index);
    bytes += sizeOf(index);
    for (Iterator<long[]> oldest = indexes.values().iterator(); bytes > CAPACITY_BYTES; ) {
      bytes -= sizeOf(oldest.next());
      oldest.remove();
    }
  }

  private static long sizeOf(long[] index) {
    return (long) index.length * Long.BYTES + ENTRY_OVERHEAD_BYTES;
  }
}
