package org.ziggurat.storage.remote;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.FolderStore;
import software.amazon.awssdk.core.sync.RequestBody;

/**
 * The body of one upload, which is filled and then sent. It lies in pages of the pool. If the pool
 * is empty and no running upload will refill it, the rest goes to a temporary file, so nothing
 * deadlocks.
 */
final class UploadBody implements AutoCloseable {
  private static final int PAGE = UploadPool.PAGE_BYTES;

  private final UploadPool pool;
  private final List<MemorySegment> pages = new ArrayList<>();
  private @Nullable Path overflow;
  private long inPages;
  private long size;
  private volatile long lastMovedNanos;

  UploadBody(UploadPool pool) {
    this.pool = pool;
  }

  long size() {
    return size;
  }

  void add(MemorySegment bytes) {
    long done = 0;
    while (done < bytes.byteSize() && overflow == null && hasRoom()) {
      long count = Math.min(PAGE - inPages % PAGE, bytes.byteSize() - done);
      MemorySegment.copy(bytes, done, pages.getLast(), inPages % PAGE, count);
      inPages += count;
      done += count;
    }
    if (done < bytes.byteSize()) {
      addToFile(bytes.asSlice(done));
    }
    size += bytes.byteSize();
  }

  private boolean hasRoom() {
    if (inPages < (long) pages.size() * PAGE) {
      return true;
    }
    MemorySegment page = pool.take();
    return page != null && pages.add(page);
  }

  private void addToFile(MemorySegment bytes) {
    try {
      if (overflow == null) {
        overflow = Files.createTempFile("ziggurat-part-", "");
      }
      try (FileChannel file = FileChannel.open(overflow, StandardOpenOption.WRITE)) {
        FolderStore.write(file, bytes, file.size());
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("a temporary file for an upload", e);
    }
  }

  RequestBody body() {
    return RequestBody.fromContentProvider(Reader::new, size, "application/octet-stream");
  }

  /** Gives the time at which the body was last read from, or else the time of this call. */
  LongSupplier startClock() {
    lastMovedNanos = System.nanoTime();
    return () -> lastMovedNanos;
  }

  @Override
  public void close() {
    pool.giveBack(pages);
    pages.clear();
    try {
      if (overflow != null) {
        Files.deleteIfExists(overflow);
      }
    } catch (IOException _) {
      // The system clears its temporary folder.
    }
  }

  /** Holds no file open, since the SDK does not close every stream that it asks for. */
  private final class Reader extends InputStream {
    private long position;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      lastMovedNanos = System.nanoTime();
      if (length == 0 || position == size) {
        return length == 0 ? 0 : -1;
      }
      int count;
      if (position < inPages) {
        count = (int) Math.min(Math.min(length, inPages - position), PAGE - position % PAGE);
        MemorySegment.copy(
            pages.get((int) (position / PAGE)), JAVA_BYTE, position % PAGE, into, offset, count);
      } else {
        try (FileChannel file = FileChannel.open(requireNonNull(overflow))) {
          count = file.read(ByteBuffer.wrap(into, offset, length), position - inPages);
        }
        if (count < 0) {
          throw ZigguratException.damaged(overflow, "it ends early");
        }
      }
      position += count;
      return count;
    }
  }
}
