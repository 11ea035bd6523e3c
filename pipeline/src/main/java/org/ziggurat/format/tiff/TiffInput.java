package org.ziggurat.format.tiff;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** An open file, read by position by one thread. Reading past its end reports damage. */
final class TiffInput implements AutoCloseable {
  /** Small reads go through a window this large, which usually holds an IFD and its values. */
  static final int WINDOW_BYTES = 2048;

  private static final int LARGEST_READ = 1 << 30;

  private final StoragePath path;
  private final StoredBytes file;
  private final long size;
  private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
  private long windowStart;

  TiffInput(StoragePath path, ByteOrder order) {
    this.path = path;
    window.order(order);
    try {
      file = path.open();
      size = file.size();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  StoragePath path() {
    return path;
  }

  long size() {
    return size;
  }

  ByteOrder order() {
    return window.order();
  }

  void setOrder(ByteOrder order) {
    window.order(order);
  }

  boolean holds(long position, long length) {
    return position >= 0 && length >= 0 && position <= size && length <= size - position;
  }

  /** An unsigned number of 1, 2, 4 or 8 bytes. */
  long number(long position, int width) {
    if (position < windowStart || position - windowStart > window.limit() - width) {
      require(position, width);
      windowStart = position;
      int length = (int) Math.min(WINDOW_BYTES, size - position);
      window.limit(0); // It holds nothing if the read fails.
      file.readStructure(position, MemorySegment.ofArray(window.array()).asSlice(0, length));
      window.limit(length);
    }
    return number(window, (int) (position - windowStart), width);
  }

  static long number(ByteBuffer bytes, int offset, int width) {
    return switch (width) {
      case 1 -> Byte.toUnsignedLong(bytes.get(offset));
      case 2 -> bytes.getChar(offset);
      case 4 -> Integer.toUnsignedLong(bytes.getInt(offset));
      default -> bytes.getLong(offset);
    };
  }

  /** Two unsigned 32-bit numbers, the first divided by the second. */
  double rational(long position) {
    return (double) number(position, 4) / number(position + 4, 4);
  }

  /** A run of bytes, in the file's byte order. */
  ByteBuffer bytes(long position, int length) {
    require(position, length);
    ByteBuffer bytes = ByteBuffer.allocate(length).order(order());
    if (position >= windowStart && position + length <= windowStart + window.limit()) {
      return bytes.put(0, window, (int) (position - windowStart), length);
    }
    // The JDK passes a heap buffer through a cached native one of the same size.
    for (int done = 0; done < length; done += 1 << 16) {
      file.readStructure(
          position + done,
          MemorySegment.ofBuffer(bytes).asSlice(done, Math.min(1 << 16, length - done)));
    }
    return bytes;
  }

  void read(long position, MemorySegment into) {
    require(position, into.byteSize());
    for (long done = 0; done < into.byteSize(); done += LARGEST_READ) {
      long length = Math.min(LARGEST_READ, into.byteSize() - done);
      file.read(position + done, into.asSlice(done, length));
    }
  }

  /** Whether each read waits for a round trip, so that few long ones beat many short ones. */
  boolean hasHighLatency() {
    return path.hasHighLatency();
  }

  /** Lets a remote file prefetch IFDs at even steps, as planes of one size have them. */
  void expectPages(long first, long step, int count) {
    file.expectStructure(LongStream.range(0, count).map(i -> first + i * step));
  }

  void require(long position, long length) {
    if (!holds(position, length)) {
      throw damaged("it refers to data past its end");
    }
  }

  ZigguratException damaged(String what) {
    return ZigguratException.damaged(path, what);
  }

  @Override
  public void close() {
    file.close();
  }
}
