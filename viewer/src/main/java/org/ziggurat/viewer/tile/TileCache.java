package org.ziggurat.viewer.tile;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;

/** Loaded tiles within a budget; the least recently used go first. Not thread-safe. */
final class TileCache {
  private final long budgetBytes;
  private final Map<TileKey, Entry> entries = new LinkedHashMap<>(64, 0.75f, true);
  private long usedBytes;

  private record Entry(Block tile, NativeBuffer buffer) {}

  TileCache(long budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  @Nullable Block get(TileKey key) {
    Entry entry = entries.get(key);
    return entry == null ? null : entry.tile();
  }

  /** A buffer for a new tile: an evicted tile's, if that has the right size. */
  NativeBuffer reserve(long bytes, Predicate<TileKey> mustStay) {
    Iterator<Map.Entry<TileKey, Entry>> oldest = entries.entrySet().iterator();
    while (usedBytes + bytes > budgetBytes && oldest.hasNext()) {
      Map.Entry<TileKey, Entry> victim = oldest.next();
      if (!mustStay.test(victim.getKey())) {
        NativeBuffer buffer = victim.getValue().buffer();
        oldest.remove();
        if (buffer.bytes() == bytes) {
          return buffer;
        }
        release(buffer);
      }
    }
    NativeBuffer buffer = new NativeBuffer(bytes);
    usedBytes += bytes;
    return buffer;
  }

  /** Takes over a buffer that came from {@link #reserve}. */
  void put(TileKey key, Block tile, NativeBuffer buffer) {
    entries.put(key, new Entry(tile, buffer));
  }

  void release(NativeBuffer buffer) {
    usedBytes -= buffer.bytes();
    buffer.close();
  }

  void clear() {
    entries.values().forEach(entry -> release(entry.buffer()));
    entries.clear();
  }
}
