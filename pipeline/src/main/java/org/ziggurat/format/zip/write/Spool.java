package org.ziggurat.format.zip.write;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ziggurat.storage.Store;

/**
 * A temporary file for entries that cannot go into the archive yet. Its pages are used again and
 * again, so it stays as small as the most that ever waited, and mostly in the system's cache. It is
 * not thread-safe.
 */
final class Spool {
  private static final int PAGE_BYTES = 256 << 10;

  private final Store.Editor file;
  private final Deque<Long> freePages = new ArrayDeque<>();
  private final MemorySegment buffer = Arena.ofAuto().allocate(PAGE_BYTES);
  private long pageCount;

  Spool(Store.Editor file) {
    this.file = file;
  }

  /** A run of bytes that grows at its end. */
  final class Run {
    private final List<Long> pages = new ArrayList<>();
    private long size;

    long size() {
      return size;
    }

    void add(MemorySegment bytes) {
      for (long done = 0; done < bytes.byteSize(); ) {
        if (size == (long) pages.size() * PAGE_BYTES) {
          pages.add(freePages.isEmpty() ? pageCount++ : freePages.pop());
        }
        long length = Math.min(bytes.byteSize() - done, PAGE_BYTES - size % PAGE_BYTES);
        file.write(offsetOf(size), bytes.asSlice(done, length));
        size += length;
        done += length;
      }
    }

    /** Adds a part of another file. */
    void addFrom(Store.Editor other, long offset, long length) {
      for (long done = 0; done < length; done += PAGE_BYTES) {
        MemorySegment piece = buffer.asSlice(0, Math.min(PAGE_BYTES, length - done));
        other.read(offset + done, piece);
        add(piece);
      }
    }

    /** Copies some of these bytes to an offset of another file. */
    void copy(long from, long length, Store.Editor other, long offset) {
      for (long done = 0; done < length; ) {
        long at = from + done;
        MemorySegment piece =
            buffer.asSlice(0, Math.min(length - done, PAGE_BYTES - at % PAGE_BYTES));
        file.read(offsetOf(at), piece);
        other.write(offset + done, piece);
        done += piece.byteSize();
      }
    }

    void clear() {
      pages.reversed().forEach(freePages::push);
      pages.clear();
      size = 0;
    }

    private long offsetOf(long position) {
      return pages.get((int) (position / PAGE_BYTES)) * PAGE_BYTES + position % PAGE_BYTES;
    }
  }
}
