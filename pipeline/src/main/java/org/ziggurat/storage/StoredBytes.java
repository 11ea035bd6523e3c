package org.ziggurat.storage;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;

/** An open file, or a part of one. Any number of threads may read it. */
public interface StoredBytes extends AutoCloseable {

  long size();

  /**
   * Fills a buffer from an offset.
   *
   * @throws ZigguratException if that cannot be done
   */
  void read(long offset, MemorySegment into);

  /** The first bytes, up to a count or the end. */
  default byte[] readStart(int most) {
    byte[] bytes = new byte[(int) Math.min(most, size())];
    read(0, MemorySegment.ofArray(bytes));
    return bytes;
  }

  /** As {@link #read}, for headers and tables: small, and worth keeping with what lies near. */
  default void readStructure(long offset, MemorySegment into) {
    read(offset, into);
  }

  /** Lets a file on a server fetch, all at once, the headers that may be at some offsets. */
  default void expectStructure(LongStream offsets) {}

  /** A range of these bytes, which is open as long as they are. */
  default StoredBytes slice(long start, long length) {
    Objects.checkFromIndexSize(start, length, size());
    return new StoredBytes() {
      @Override
      public long size() {
        return length;
      }

      @Override
      public void read(long offset, MemorySegment into) {
        Objects.checkFromIndexSize(offset, into.byteSize(), length);
        StoredBytes.this.read(start + offset, into);
      }
    };
  }

  /** Bytes that are in memory already. */
  static StoredBytes of(MemorySegment memory) {
    return new StoredBytes() {
      @Override
      public long size() {
        return memory.byteSize();
      }

      @Override
      public void read(long offset, MemorySegment into) {
        into.copyFrom(memory.asSlice(offset, into.byteSize()));
      }
    };
  }

  @Override
  default void close() {}
}
