package org.ziggurat.format.zarr.read;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.LruCache;

/**
 * A file of chunks with an index, which holds an offset and a length for each position in C order.
 *
 * @param grid how many chunks lie along each dimension
 */
record ShardReader(
    Dims chunk,
    Dims grid,
    ChunkDecoder inner,
    IndexFormat format,
    LruCache<String, long[]> indexes,
    long fill)
    implements ChunkDecoder {
  /** The most chunks in one shard, whose index then takes half the cache. */
  static final int MOST_CHUNKS = 1 << 20;

  private static final int CACHE_ENTRY_BYTES = 512;
  private static final long ABSENT = -1;

  /** How the index is stored, which gives it a fixed size. */
  record IndexFormat(FilterChain checksums, ByteOrder order, boolean atStart) {}

  static LruCache<String, long[]> newIndexCache() {
    return new LruCache<>(
        32L * MOST_CHUNKS, index -> (long) index.length * Long.BYTES + CACHE_ENTRY_BYTES);
  }

  @Override
  public Dims block() {
    return inner.block();
  }

  /** The index is decoded in the inner chunks' buffers, and is then held on the heap. */
  @Override
  public long readerBytes() {
    return inner.readerBytes() + 2 * format.checksums.encodedBytes();
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    // The size is part of the key, so that a shard that has been rewritten is indexed again.
    long[] index =
        indexes.get(stored.size() + " bytes: " + name, () -> readIndex(stored, name, buffers));
    Dims strides = grid.strides(2);
    region.forEachCell(
        chunk,
        (position, part) -> {
          int entry = (int) position.dot(strides);
          if (index[entry] == ABSENT) {
            part.fill(fill);
          } else {
            StoredBytes bytes = stored.slice(index[entry], index[entry + 1]);
            inner.read(bytes, name + " (inner chunk " + position + ")", part, buffers);
          }
        });
  }

  private long[] readIndex(StoredBytes stored, String name, DecodeBuffers buffers) {
    long size = format.checksums.encodedBytes();
    long room = stored.size() - size;
    if (room < 0) {
      throw ZigguratException.damaged(name, "it is too short to hold its shard index");
    }
    long[] index;
    try {
      index =
          format
              .checksums
              .decodeExactly(stored.slice(format.atStart ? 0 : room, size), buffers)
              .toArray(ValueLayout.JAVA_LONG_UNALIGNED.withOrder(format.order));
    } catch (DecodeException e) {
      throw ZigguratException.damaged(name, "its shard index is bad, as " + e.getMessage(), e);
    }
    long first = format.atStart ? size : 0;
    for (int entry = 0; entry < index.length; entry += 2) {
      long offset = index[entry];
      long length = index[entry + 1];
      boolean inside = offset >= first && length > 0 && length <= room - (offset - first);
      if (!inside && (offset != ABSENT || length != ABSENT)) {
        throw ZigguratException.damaged(
            name, "its shard index puts inner chunk " + grid.positionOf(entry / 2) + " outside it");
      }
    }
    return index;
  }
}
