package org.ziggurat.format.hdf5.read;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.ziggurat.util.LruCache;

/** The nodes of chunk indexes that one input's readers used last. */
final class NodeCache {
  private static final long CAPACITY_BYTES = 8 << 20;
  private static final int ENTRY_OVERHEAD_BYTES = 256;

  record Key(Path file, long address, long length) {}

  private final LruCache<Key, ByteBuffer> nodes =
      new LruCache<>(CAPACITY_BYTES, node -> (long) node.capacity() + ENTRY_OVERHEAD_BYTES);

  ByteBuffer get(Key key, Supplier<ByteBuffer> reader) {
    return nodes.get(key, reader);
  }
}
