package org.ziggurat.format.zarr.read;

import java.util.function.Supplier;
import org.ziggurat.util.LruCache;

/** The shard indexes that one input's readers used last, so that each is read once. */
public final class ShardIndexCache {
  /** The most chunks in one shard, whose index then takes half the cache. */
  static final int MOST_CHUNKS = 1 << 20;

  private static final int ENTRY_OVERHEAD_BYTES = 512;

  private final LruCache<String, long[]> indexes =
      new LruCache<>(
          32L * MOST_CHUNKS, index -> (long) index.length * Long.BYTES + ENTRY_OVERHEAD_BYTES);

  ShardIndexCache() {}

  /** A shard's index. One whose size has changed counts as another shard. */
  long[] get(String shard, long shardBytes, Supplier<long[]> reader) {
    return indexes.get(shardBytes + " bytes: " + shard, reader);
  }
}
