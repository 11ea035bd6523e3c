package org.ziggurat.viewer.tile;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/** Native memory that is freed when it is closed, and counted until then. */
public final class NativeBuffer implements AutoCloseable {
  private static final AtomicLong LIVE_BYTES = new AtomicLong();

  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;

  NativeBuffer(long bytes) {
    memory = arena.allocate(bytes, 64);
    LIVE_BYTES.addAndGet(bytes);
  }

  /** The native memory that all viewers hold. */
  public static long liveBytes() {
    return LIVE_BYTES.get();
  }

  MemorySegment memory() {
    return memory;
  }

  long bytes() {
    return memory.byteSize();
  }

  @Override
  public void close() {
    arena.close();
    LIVE_BYTES.addAndGet(-bytes());
  }
}
