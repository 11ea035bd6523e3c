package org.ziggurat.format.zarr.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.ziggurat.storage.Store;

/**
 * One shard being written. Chunks are appended in the order in which they are finished, and the
 * last brings the index: an offset and a length for each position, all ones if absent, then a
 * CRC-32C.
 */
final class ShardWriter {
  private static final int ENTRY_BYTES = 16;

  private final Store store;
  private final String key;
  private final int positions;
  private long chunksLeft;

  /** Both are made by the first chunk that is stored: a shard of background has no file. */
  private Store.@Nullable Appender file;

  private @Nullable ByteBuffer index;

  /** Of its {@code positions}, only {@code chunks} lie within the array. */
  ShardWriter(Store store, String key, int positions, long chunks) {
    this.store = store;
    this.key = key;
    this.positions = positions;
    chunksLeft = chunks;
  }

  /** Adds a chunk, or with null leaves it out. Says whether that completed the shard. */
  boolean add(int position, @Nullable MemorySegment encoded) {
    if (encoded != null) {
      long offset = open().append(encoded);
      synchronized (this) {
        requireNonNull(index)
            .putLong(position * ENTRY_BYTES, offset)
            .putLong(position * ENTRY_BYTES + 8, encoded.byteSize());
      }
    }
    synchronized (this) {
      if (--chunksLeft > 0) {
        return false;
      }
      if (file != null && index != null) {
        CRC32C crc = new CRC32C();
        crc.update(index.array(), 0, positions * ENTRY_BYTES);
        file.append(
            MemorySegment.ofBuffer(index.putInt(positions * ENTRY_BYTES, (int) crc.getValue())));
        file.finish();
      }
      return true;
    }
  }

  private synchronized Store.Appender open() {
    if (file == null) {
      index = ByteBuffer.allocate(positions * ENTRY_BYTES + Integer.BYTES).order(LITTLE_ENDIAN);
      Arrays.fill(index.array(), (byte) -1);
      file = store.append(key);
    }
    return file;
  }
}
