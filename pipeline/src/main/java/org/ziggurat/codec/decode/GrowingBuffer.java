package org.ziggurat.codec.decode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Off-heap memory that is allocated on first use, grows on demand and is freed on close. */
public final class GrowingBuffer implements AutoCloseable {
  private final boolean hasHeadroom;
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  /** A buffer that holds no more than the largest request. */
  public GrowingBuffer() {
    this(false);
  }

  private GrowingBuffer(boolean hasHeadroom) {
    this.hasHeadroom = hasHeadroom;
  }

  /** A buffer that allocates ahead, so that slowly growing requests do not each reallocate. */
  public static GrowingBuffer withHeadroom() {
    return new GrowingBuffer(true);
  }

  /** The most that a buffer {@link #withHeadroom} holds if no request exceeds this size. */
  public static long bound(long bytes) {
    return bytes + Math.min(bytes / 2, 1 << 20);
  }

  /** A segment of exactly this size and of any content, valid until the next call. */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this buffer.
  public MemorySegment take(long bytes) {
    if (arena == null || bytes > memory.byteSize()) {
      close();
      arena = Arena.ofShared();
      memory = arena.allocate(hasHeadroom ? bound(bytes) : bytes, 64);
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
