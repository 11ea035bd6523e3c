package org.ziggurat.codec.decode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** An off-heap buffer that grows on demand, and that holds nothing until it is first used. */
public final class Scratch implements AutoCloseable {
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  /** The most that a buffer holds if it is never asked for more than this many bytes. */
  public static long bound(long bytes) {
    return bytes + Math.min(bytes / 2, 1 << 20);
  }

  /** A segment of this size and of any content, valid until the next call. */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this buffer.
  public MemorySegment take(long bytes) {
    if (bytes > memory.byteSize()) {
      close();
      arena = Arena.ofShared();
      // The headroom keeps a run of slowly growing requests from reallocating each time.
      memory = arena.allocate(bound(bytes), 64);
    }
    return memory.asSlice(0, bytes);
  }

  @Override
  public void close() {
    memory = MemorySegment.NULL;
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }
}
