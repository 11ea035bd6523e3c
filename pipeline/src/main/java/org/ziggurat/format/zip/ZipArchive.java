package org.ziggurat.format.zip;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** An open ZIP file, whose entries any number of threads may read. */
public final class ZipArchive implements AutoCloseable {
  /** An archive with more is refused. */
  public static final int MOST_ENTRIES = ZipDirectory.MOST_ENTRIES;

  private static final int STORED = 0;
  private static final int DEFLATED = 8;
  private static final int LOCAL_HEADER_BYTES = 30;
  private static final int MOST_IDLE = 16;

  final StoragePath file;
  final ZipDirectory directory;
  private final StoredBytes bytes;

  /** Streams that stopped inside an entry, from which the next chunk of a shard can be reached. */
  private final Deque<InflatedEntry> idle = new ArrayDeque<>();

  public ZipArchive(StoragePath file) throws IOException {
    this.file = file;
    bytes = file.open();
    try {
      directory = new ZipDirectory(bytes, file);
    } catch (RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** Whether a file starts as a ZIP file does. */
  public static boolean isOne(Probe file) {
    return file.head().startsWith("PK\3\4");
  }

  /** The archive's top, as a folder that can be read until this is closed. */
  public StoragePath root() {
    return new ZipPath(this, "");
  }

  public String comment() {
    return directory.comment;
  }

  Optional<StoredBytes> open(String key) {
    return directory.find(key).map(this::open);
  }

  private StoredBytes open(ZipDirectory.Item item) {
    String name = file + "/" + item.name();
    if (item.method() != STORED && item.method() != DEFLATED) {
      throw new ZigguratException(
          name
              + " is encrypted, or compressed with another method than Deflate; unzip the file"
              + " first.");
    }
    // Planning asks only for sizes, and on a server the local header costs a request.
    Supplier<StoredBytes> stored = new Lazy<>(() -> storedBytes(item, name));
    return new StoredBytes() {
      @Override
      public long size() {
        return item.size();
      }

      @Override
      public void read(long offset, MemorySegment into) {
        if (offset < 0 || into.byteSize() > item.size() - offset) {
          throw ZigguratException.damaged(name, "it is cut short");
        }
        if (item.method() == DEFLATED) {
          InflatedEntry stream =
              take(item, offset)
                  .orElseGet(
                      () -> new InflatedEntry(item, name, stored.get(), file.hasHighLatency()));
          stream.read(offset, into);
          keep(stream);
          return;
        }
        stored.get().read(offset, into);
        if (into.byteSize() == item.size() && item.size() <= Integer.MAX_VALUE - 8) {
          CRC32 crc = new CRC32();
          crc.update(into.asByteBuffer());
          InflatedEntry.requireChecksum(item, crc, name);
        }
      }
    };
  }

  private StoredBytes storedBytes(ZipDirectory.Item item, String name) {
    ByteBuffer header = ZipDirectory.read(bytes, item.header(), LOCAL_HEADER_BYTES);
    if (header.limit() == LOCAL_HEADER_BYTES && header.getInt(0) == 0x04034B50) {
      long start = item.header() + LOCAL_HEADER_BYTES + header.getChar(26) + header.getChar(28);
      if (item.storedBytes() <= bytes.size() - start
          && (item.method() == DEFLATED || item.storedBytes() == item.size())) {
        return bytes.slice(start, item.storedBytes());
      }
    }
    throw ZigguratException.damaged(name, "it is not where the ZIP file lists it");
  }

  /** The idle stream of an entry that is nearest before an offset. */
  private synchronized Optional<InflatedEntry> take(ZipDirectory.Item item, long offset) {
    Optional<InflatedEntry> nearest =
        idle.stream()
            .filter(stream -> stream.item.equals(item) && stream.position() <= offset)
            .max(Comparator.comparingLong(InflatedEntry::position));
    nearest.ifPresent(idle::remove);
    return nearest;
  }

  private synchronized void keep(InflatedEntry stream) {
    if (stream.position() == stream.item.size()) {
      stream.close();
    } else if (idle.add(stream) && idle.size() > MOST_IDLE) {
      idle.removeFirst().close();
    }
  }

  @Override
  public synchronized void close() {
    idle.forEach(InflatedEntry::close);
    idle.clear();
    bytes.close();
  }
}
