package org.ziggurat.storage.remote;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/** One version of a file on a server. Each read is a request for a range, and is checked. */
final class RemoteFile implements StoredBytes {
  private static final int PAGE = HeaderCache.PAGE_BYTES;
  private static final int MOST_PAGES_AHEAD = 256;

  private final RemoteFiles files;
  private final String key;
  private final FileVersion version;

  /** A response with the whole file, which is used while the reads are sequential. */
  private @Nullable ResponseBody stream;

  private long streamed;
  private volatile long nextPage = -1;
  private volatile int pagesAhead;

  RemoteFile(RemoteFiles files, String key, FileVersion version, @Nullable ResponseBody stream) {
    this.files = files;
    this.key = key;
    this.version = version;
    this.stream = stream;
  }

  @Override
  public long size() {
    return version.size();
  }

  @Override
  public void read(long offset, MemorySegment into) {
    requireInside(offset, into);
    if (into.byteSize() > 0 && !readStream(offset, into)) {
      files.remember(key, Optional.of(version));
      files
          .server()
          .download(key, offset, into.byteSize(), response -> copy(response, offset, into));
    }
  }

  private void requireInside(long offset, MemorySegment into) {
    if (offset < 0 || into.byteSize() > size() - offset) {
      throw ZigguratException.damaged(this, "it ends before byte " + (offset + into.byteSize()));
    }
  }

  private synchronized boolean readStream(long offset, MemorySegment into) {
    try {
      if (stream != null && stream.start() == 0 && offset == streamed) {
        stream.read(into);
        streamed += into.byteSize();
        return true;
      }
    } catch (IOException _) {
      // The caller requests a range instead.
    }
    close();
    return false;
  }

  private MemorySegment copy(@Nullable ResponseBody response, long offset, MemorySegment into)
      throws IOException {
    if (response == null || !response.version().equals(version)) {
      throw files.changed(key);
    }
    if (response.start() != offset) {
      throw new ZigguratException(
          "The server of "
              + this
              + " does not send the ranges of bytes that it is asked for;"
              + " download the image first, or use another server.");
    }
    response.read(into);
    return into;
  }

  @Override
  public void readStructure(long offset, MemorySegment into) {
    requireInside(offset, into);
    for (long done = 0; done < into.byteSize(); ) {
      long number = (offset + done) / PAGE;
      int within = (int) ((offset + done) % PAGE);
      byte[] bytes = files.pages().get(key, version, number);
      if (bytes == null) {
        // Read-ahead doubles while the misses are sequential.
        pagesAhead = number == nextPage ? Math.min(2 * pagesAhead, MOST_PAGES_AHEAD) : 1;
        int count =
            Math.clamp(
                Math.ceilDiv(within + into.byteSize() - done, PAGE), pagesAhead, MOST_PAGES_AHEAD);
        nextPage = number + count;
        bytes = load(number, count);
      }
      int length = (int) Math.min(bytes.length - within, into.byteSize() - done);
      MemorySegment.copy(bytes, within, into, JAVA_BYTE, done, length);
      done += length;
    }
  }

  @Override
  public void expectStructure(LongStream offsets) {
    Parallel.forEach(
        offsets
            .filter(offset -> offset >= 0 && offset < size())
            .mapToObj(offset -> offset / PAGE)
            .distinct()
            .filter(number -> files.pages().get(key, version, number) == null),
        number -> load(number, 2));
  }

  private byte[] load(long first, int count) {
    byte[] bytes = new byte[(int) Math.min((long) count * PAGE, size() - first * PAGE)];
    read(first * PAGE, MemorySegment.ofArray(bytes));
    files.pages().keep(key, version, first, bytes);
    return bytes;
  }

  @Override
  public synchronized void close() {
    if (stream != null) {
      stream.close();
      stream = null;
    }
  }

  @Override
  public String toString() {
    return files.server().locate(key);
  }
}
