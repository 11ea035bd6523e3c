package org.ziggurat.format.kit;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** An open file, read by position by one thread. Reading past its end reports damage. */
public final class BinaryInput implements AutoCloseable {
  /** Small reads go through a window this large, which usually holds a whole header. */
  public static final int WINDOW_BYTES = 2048;

  private static final int LARGEST_READ = 1 << 30;

  private final StoragePath path;
  private final StoredBytes file;
  private final long size;
  private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
  private long windowStart;
  private boolean isFetching;

  public BinaryInput(StoragePath path, ByteOrder order) {
    this.path = path;
    window.order(order);
    try {
      file = path.open();
      size = file.size();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  public StoragePath path() {
    return path;
  }

  public long size() {
    return size;
  }

  public ByteOrder order() {
    return window.order();
  }

  public void setOrder(ByteOrder order) {
    window.order(order);
  }

  public boolean holds(long position, long length) {
    return position >= 0 && length >= 0 && position <= size && length <= size - position;
  }

  /** An unsigned number of 1, 2, 4 or 8 bytes. */
  public long number(long position, int width) {
    if (position < windowStart || position - windowStart > window.limit() - width) {
      require(position, width);
      windowStart = position;
      int length = (int) Math.min(WINDOW_BYTES, size - position);
      window.limit(0); // It holds nothing if the read fails.
      fetch(position, MemorySegment.ofArray(window.array()).asSlice(0, length));
      window.limit(length);
    }
    return number(window, (int) (position - windowStart), width);
  }

  public static long number(ByteBuffer bytes, int offset, int width) {
    return switch (width) {
      case 1 -> Byte.toUnsignedLong(bytes.get(offset));
      case 2 -> bytes.getChar(offset);
      case 4 -> Integer.toUnsignedLong(bytes.getInt(offset));
      default -> bytes.getLong(offset);
    };
  }

  /** A run of bytes, in the file's byte order. The caller has bounded its length. */
  public ByteBuffer bytes(long position, int length) {
    require(position, length);
    ByteBuffer bytes = ByteBuffer.allocate(length).order(order());
    if (position >= windowStart && position + length <= windowStart + window.limit()) {
      return bytes.put(0, window, (int) (position - windowStart), length);
    }
    // The JDK passes a heap buffer through a cached native one of the same size.
    for (int done = 0; done < length; done += 1 << 16) {
      fetch(
          position + done,
          MemorySegment.ofBuffer(bytes).asSlice(done, Math.min(1 << 16, length - done)));
    }
    return bytes;
  }

  /**
   * A table or a document whose length the file states.
   *
   * @param what names it in errors, such as "directory"
   * @throws ZigguratException if it is longer than {@link Limits#METADATA_BYTES}
   */
  public ByteBuffer metadata(long position, long length, String what) {
    if (!holds(position, length)) {
      throw damaged("its " + what + " runs past its end");
    }
    if (length > Limits.METADATA_BYTES) {
      throw ZigguratException.unsupported(
          path, "more than " + (Limits.METADATA_BYTES >> 20) + " MiB for its " + what);
    }
    return bytes(position, (int) length);
  }

  /** Parses {@link #metadata}. A parser that leaves its buffer has found damage. */
  public <T> T parse(long position, long length, String what, Function<ByteBuffer, T> parser) {
    try {
      return parser.apply(metadata(position, length, what));
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw ZigguratException.damaged(path, "its " + what + " is cut short", e);
    }
  }

  /** The text in {@link #metadata}, up to its first NUL. */
  public String text(long position, long length, Charset charset, String what) {
    return MetadataText.decode(metadata(position, length, what).array(), charset);
  }

  private void fetch(long position, MemorySegment into) {
    isFetching = true;
    file.readStructure(position, into);
    isFetching = false;
  }

  /**
   * Reads metadata on which neither pixels nor axes depend; nothing if it is damaged. A disk or a
   * server that fails is still an error.
   */
  public <T> Optional<T> unlessDamaged(Supplier<T> reader) {
    try {
      return Optional.of(reader.get());
    } catch (ZigguratException e) {
      if (isFetching) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Reads pixels, or other bytes that will not be wanted again. */
  public void read(long position, MemorySegment into) {
    require(position, into.byteSize());
    for (long done = 0; done < into.byteSize(); done += LARGEST_READ) {
      long length = Math.min(LARGEST_READ, into.byteSize() - done);
      file.read(position + done, into.asSlice(done, length));
    }
  }

  /** Whether each read waits for a round trip, so that few long ones beat many short ones. */
  public boolean hasHighLatency() {
    return path.hasHighLatency();
  }

  /** Lets a remote file fetch, all at once, headers that will be read one by one. */
  public void expectHeaders(LongStream positions) {
    file.expectStructure(positions);
  }

  public void require(long position, long length) {
    if (!holds(position, length)) {
      throw damaged("it refers to data past its end");
    }
  }

  public ZigguratException damaged(String what) {
    return ZigguratException.damaged(path, what);
  }

  @Override
  public void close() {
    file.close();
  }
}
