package org.ziggurat.operation.affine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * A least-recently-used cache of a source's cells, shared by all readers, so that no two threads
 * read the same one. Its memory is taken as it is needed, and freed when the last reader is closed.
 *
 * <p>A reader holds one cell at a time and adds one to the capacity, so there is always a cell to
 * evict.
 */
final class CellCache {
  private final CacheGrid cells;
  private final long capacity;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition loaded = lock.newCondition();
  private final Map<Coords, Entry> entries = new LinkedHashMap<>(64, 0.75f, true);
  private final Deque<MemorySegment> free = new ArrayDeque<>();
  private @Nullable Arena arena;
  private int readers;

  private static final class Entry {
    final MemorySegment memory;
    final Block block;
    int holders = 1;
    boolean ready;

    Entry(MemorySegment memory, Box box, VoxelType type) {
      this.memory = memory;
      block = new Block(box, type, memory);
    }
  }

  CellCache(CacheGrid cells, long capacity) {
    this.cells = cells;
    this.capacity = capacity;
  }

  void addReader() {
    locked(() -> readers++);
  }

  void removeReader() {
    locked(
        () -> {
          if (--readers == 0 && arena != null) {
            entries.clear();
            free.clear();
            arena.close();
            arena = null;
          }
        });
  }

  /** Copies into a block all that it covers of the source. */
  void copyInto(Block into, Source.Reader reader) {
    // What another thread is reading comes last, so that threads read different cells meanwhile.
    List<Coords> busy = new ArrayList<>();
    for (Coords index : cells.touchedBy(into.box()).positions()) {
      if (!copy(index, into, reader, /* waits= */ false)) {
        busy.add(index);
      }
    }
    busy.forEach(index -> copy(index, into, reader, /* waits= */ true));
  }

  private boolean copy(Coords index, Block into, Source.Reader reader, boolean waits) {
    Entry entry = hold(index, waits);
    if (entry == null) {
      return false;
    }
    boolean whole = entry.ready;
    try {
      if (!whole) {
        reader.read(entry.block);
        whole = true;
      }
      into.copyFrom(entry.block);
    } finally {
      release(index, entry, whole);
    }
    return true;
  }

  /** An entry that is ready, or a new one that the caller must fill. */
  private @Nullable Entry hold(Coords index, boolean waits) {
    lock.lock();
    try {
      for (Entry entry = entries.get(index); entry != null; entry = entries.get(index)) {
        if (entry.ready) {
          entry.holders++;
          return entry;
        }
        if (!waits) {
          return null;
        }
        loaded.awaitUninterruptibly();
      }
      Entry entry =
          new Entry(freeBuffer(), cells.voxelsOf(Box.at(index, Coords.ONES)), cells.type());
      entries.put(index, entry);
      return entry;
    } finally {
      lock.unlock();
    }
  }

  @SuppressWarnings("MustBeClosedChecker") // Closed when the last reader leaves.
  private MemorySegment freeBuffer() {
    if (!free.isEmpty()) {
      return free.remove();
    }
    if (entries.size() < capacity + readers) {
      arena = arena == null ? Arena.ofShared() : arena;
      return arena.allocate(cells.bytes(), 16);
    }
    for (Iterator<Entry> oldest = entries.values().iterator(); ; ) {
      Entry entry = oldest.next();
      if (entry.holders == 0) {
        oldest.remove();
        return entry.memory;
      }
    }
  }

  /** A cell that failed to load is dropped, so the next reader of it gets the same error. */
  private void release(Coords index, Entry entry, boolean whole) {
    locked(
        () -> {
          entry.holders--;
          entry.ready = whole;
          if (!whole) {
            entries.remove(index);
            free.add(entry.memory);
          }
          loaded.signalAll();
        });
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }
}
