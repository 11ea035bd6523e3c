package org.ziggurat.codec.decode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Off-heap memory that is allocated on first use, grows on demand and is freed on close. */
public final class GrowingBuffer implements AutoCloseable {
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  /** A buffer of exactly this size and of any content. Earlier ones are no longer valid. */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this buffer.
  public MemorySegment take(long bytes) {
    if (arena == null || bytes > memory.byteSize()) {
      close();
      arena = Arena.ofShared();
      memory = arena.allocate(bytes, 64);
    }
    return memory.asSlice(0, bytes);
  }

  @Override
  public void close() {
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }
}
