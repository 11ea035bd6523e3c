package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.GrowingBuffer;

/**
 * The decoded tiles of a mosaic, each of which lies in several blocks. A tile stays until all its
 * voxels have been taken, or until its room is needed.
 *
 * <p>A source's readers share it. Each adds some slots while it is open, and never holds more tiles
 * than it added, so there is always a slot to be had.
 */
public final class PieceCache {
  private final Map<Long, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final Deque<GrowingBuffer> spare = new ArrayDeque<>();
  private int slots;

  /** One tile. Its memory is valid from {@link #hold} to {@link #release}. */
  public static final class Entry {
    private final ReentrantLock decoding = new ReentrantLock();
    private final long number;
    private final GrowingBuffer buffer;
    private final long bytes;
    private @Nullable MemorySegment samples;
    private long voxelsLeft;
    private int holders;

    private Entry(long number, GrowingBuffer buffer, long bytes, long voxels) {
      this.number = number;
      this.buffer = buffer;
      this.bytes = bytes;
      voxelsLeft = voxels;
    }

    /** Decodes the tile, unless that is done or another thread is at it. */
    void decodeIfFree(Consumer<MemorySegment> decoder) {
      if (decoding.tryLock()) {
        try {
          samples(decoder);
        } finally {
          decoding.unlock();
        }
      }
    }

    /** The tile, decoded by this thread or by the one that it waits for. */
    public MemorySegment samples(Consumer<MemorySegment> decoder) {
      decoding.lock();
      try {
        if (samples == null) {
          MemorySegment memory = buffer.take(bytes);
          decoder.accept(memory);
          samples = memory;
        }
        return samples;
      } finally {
        decoding.unlock();
      }
    }
  }

  /** Adds slots, or takes them away and frees their memory. */
  public synchronized void resize(int change) {
    slots += change;
    while (entries.size() + spare.size() > slots) {
      (spare.isEmpty() ? evict() : spare.pop()).close();
    }
  }

  /** The entry with a number, which takes some bytes and has some voxels to give. */
  public synchronized Entry hold(long number, long bytes, long voxels) {
    Entry entry = entries.get(number);
    if (entry == null) {
      GrowingBuffer buffer = spare.poll();
      if (buffer == null) {
        buffer = entries.size() < slots ? new GrowingBuffer() : evict();
      }
      entry = new Entry(number, buffer, bytes, voxels);
      entries.put(number, entry);
    }
    entry.holders++;
    return entry;
  }

  public synchronized void release(Entry entry, long voxelsTaken) {
    entry.voxelsLeft -= voxelsTaken;
    if (--entry.holders == 0 && entry.voxelsLeft <= 0) {
      entries.remove(entry.number);
      spare.push(entry.buffer);
    }
  }

  /** Drops the tile that has gone unused for longest. */
  private GrowingBuffer evict() {
    for (Iterator<Entry> oldest = entries.values().iterator(); ; ) {
      Entry entry = oldest.next();
      if (entry.holders == 0) {
        oldest.remove();
        return entry.buffer;
      }
    }
  }
}
