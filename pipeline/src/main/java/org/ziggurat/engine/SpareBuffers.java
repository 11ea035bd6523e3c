package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.SideBySide;

/**
 * Passes buffers on from one small image to the next, as on a plate or in a batch. Each buffer
 * serves such an image only once or twice, so fresh pages would cost half as much as compressing.
 *
 * <p>No more is kept spare than was once in use, and nothing once the last conversion has ended.
 * Thread-safe.
 */
@SuppressWarnings("MustBeClosedChecker") // Each arena is closed by its wrapper, or with its buffer.
public final class SpareBuffers {
  /** The C library reuses smaller blocks by itself. */
  static final long SMALLEST_BYTES = 128 << 10;

  /** No plan counts spare buffers, so they must fit the allowance on top of the budget. */
  static final long MOST_SPARE_BYTES = 128L << 20;

  private static final long ALIGNMENT = 64;
  private static final SpareBuffers OF_PROCESS = new SpareBuffers();

  private record Buffer(Arena owner, MemorySegment memory) {}

  /** The latest comes first, since it is the likeliest to be in the cache. */
  private final Deque<Buffer> spare = new ArrayDeque<>();

  private long spareBytes;
  private long usedBytes;
  private long mostUsedBytes;
  private int holds;

  /** While one is open, buffers are kept for later images. */
  public interface Hold extends AutoCloseable {
    @Override
    void close();
  }

  SpareBuffers() {}

  /** For as long as a conversion writes. It is closed once. */
  public static Hold hold() {
    return OF_PROCESS.newHold();
  }

  synchronized Hold newHold() {
    holds++;
    return () -> free(release());
  }

  /** An arena for one thread's buffers, which reuses memory if the pyramid is small. */
  static Arena confinedArena(Pyramid pyramid) {
    return OF_PROCESS.arenaFor(SideBySide.isSmall(pyramid), Arena.ofConfined());
  }

  /** The same for buffers that threads share. */
  static Arena sharedArena(Pyramid pyramid) {
    return OF_PROCESS.arenaFor(SideBySide.isSmall(pyramid), Arena.ofShared());
  }

  /**
   * Reuses memory for a small image while a conversion writes. Otherwise it frees what is spare,
   * since a large image may need the whole budget.
   */
  Arena arenaFor(boolean isSmallImage, Arena arena) {
    if (isSmallImage && isHeld()) {
      return wrap(arena);
    }
    free(takeAllBut(0));
    return arena;
  }

  private synchronized boolean isHeld() {
    return holds > 0;
  }

  /** An arena like this one, whose larger segments become spare when it is closed. */
  private Arena wrap(Arena arena) {
    return new Arena() {
      @Override
      public MemorySegment allocate(long bytes, long alignment) {
        if (bytes < SMALLEST_BYTES || alignment > ALIGNMENT) {
          return arena.allocate(bytes, alignment);
        }
        Buffer buffer = take(bytes);
        return buffer.memory.reinterpret(arena, _ -> free(giveBack(buffer)));
      }

      @Override
      public MemorySegment.Scope scope() {
        return arena.scope();
      }

      @Override
      public void close() {
        arena.close();
      }
    };
  }

  synchronized long spareBytes() {
    return spareBytes;
  }

  /** Filling or making a buffer takes too long to be done under the lock. */
  private Buffer take(long bytes) {
    Buffer buffer = takeSpare(bytes);
    if (buffer == null) {
      Arena owner = Arena.ofShared();
      buffer = new Buffer(owner, owner.allocate(bytes, ALIGNMENT));
    } else {
      buffer.memory.fill((byte) 0);
    }
    synchronized (this) {
      usedBytes += bytes;
      mostUsedBytes = Math.max(mostUsedBytes, usedBytes);
    }
    return buffer;
  }

  private synchronized @Nullable Buffer takeSpare(long bytes) {
    for (Iterator<Buffer> buffers = spare.iterator(); buffers.hasNext(); ) {
      Buffer buffer = buffers.next();
      if (buffer.memory.byteSize() == bytes) {
        buffers.remove();
        spareBytes -= bytes;
        return buffer;
      }
    }
    return null;
  }

  private synchronized List<Buffer> giveBack(Buffer buffer) {
    spare.addFirst(buffer);
    spareBytes += buffer.memory.byteSize();
    usedBytes -= buffer.memory.byteSize();
    return takeSurplus();
  }

  private synchronized List<Buffer> release() {
    holds--;
    return takeSurplus();
  }

  private List<Buffer> takeSurplus() {
    mostUsedBytes = holds == 0 ? 0 : mostUsedBytes;
    return takeAllBut(Math.min(mostUsedBytes, MOST_SPARE_BYTES));
  }

  private synchronized List<Buffer> takeAllBut(long keptBytes) {
    List<Buffer> surplus = new ArrayList<>();
    while (spareBytes > keptBytes) {
      surplus.add(spare.removeLast());
      spareBytes -= surplus.getLast().memory.byteSize();
    }
    return surplus;
  }

  /** Closing a shared arena waits for every thread, so this too is done outside the lock. */
  private static void free(List<Buffer> buffers) {
    buffers.forEach(buffer -> buffer.owner.close());
  }
}
