package org.ziggurat.format.zip.write;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.storage.Store;
import org.ziggurat.util.CrcPolynomial;

/**
 * Adds entries to the end of an archive, while several of them grow at once.
 *
 * <p>An entry's bytes must be contiguous, so only one entry at a time can grow in the archive. The
 * others grow in the {@link Spool}, and are moved when they are finished and the archive's end is
 * free. One lock covers all writing, as a file system's does for writes to one file.
 */
final class EntryAppender {
  private final Store.Editor archive;
  private final EntryIndex index;
  private final Spool spool;
  private final long headBytes;

  /** Entries that are finished, and still in the spool. */
  private final List<Entry> waiting = new ArrayList<>();

  /** Where the last finished entry in the archive ends. */
  private long end;

  /** The entry that grows in the archive, from {@link #end} on. */
  private @Nullable Entry growing;

  /** Carries on from the index's last commit, or else leaves so many bytes free at the start. */
  EntryAppender(Store.Editor archive, EntryIndex index, Spool spool, LongSupplier headBytes) {
    this.archive = archive;
    this.index = index;
    this.spool = spool;
    this.headBytes =
        index.earlier().map(EntryIndex.Commit::headBytes).orElseGet(headBytes::getAsLong);
    end = index.earlier().map(EntryIndex.Commit::archiveBytes).orElse(this.headBytes);
    if (this.headBytes <= 0
        || end < this.headBytes
        || end > Math.max(archive.size(), this.headBytes)) {
      throw ChunkFile.lost();
    }
    archive.truncate(end);
  }

  long headBytes() {
    return headBytes;
  }

  /**
   * Starts an entry.
   *
   * @param spooledBytes how large it grows in the spool before it may take the archive's end
   */
  Store.Appender start(String name, long spooledBytes) {
    return new Entry(name, spooledBytes);
  }

  /** Adds a whole entry, straight to the archive unless another is growing there. */
  void put(String name, MemorySegment bytes) {
    int crc = crcOf(bytes);
    Entry entry = new Entry(name, 0);
    synchronized (this) {
      entry.append(bytes, crc);
      entry.finish();
    }
  }

  /** Callers take it outside the lock, for which other threads wait. */
  private static int crcOf(MemorySegment bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes.asByteBuffer());
    return (int) crc.getValue();
  }

  /** Moves every finished entry into the archive, and returns where the last of them ends. */
  synchronized long settle() {
    Entry displaced = growing;
    if (displaced != null && !waiting.isEmpty()) {
      displaced.spooled.clear();
      displaced.spooled.addFrom(archive, displaced.dataOffset(), displaced.size);
      growing = null;
    }
    moveWaiting();
    return end;
  }

  /** Makes every finished entry durable. Writing goes on while this waits for the disk. */
  void commit(long chunks) {
    EntryIndex.Commit commit;
    synchronized (this) {
      commit = new EntryIndex.Commit(headBytes, settle(), index.size(), chunks);
    }
    archive.flush();
    index.commit(commit);
  }

  private void moveWaiting() {
    while (!waiting.isEmpty()) {
      // It waits until it is listed, so that no commit succeeds without it after a failed write.
      Entry entry = waiting.getFirst();
      entry.spooled.copy(0, entry.size, archive, entry.dataOffset());
      entry.list();
      waiting.removeFirst().spooled.clear();
    }
  }

  private final class Entry implements Store.Appender {
    private final String name;
    private final long spooledBytes;
    private final Spool.Run spooled = spool.new Run();
    private long size;
    private int crc;

    Entry(String name, long spooledBytes) {
      this.name = name;
      this.spooledBytes = spooledBytes;
    }

    @Override
    public long append(MemorySegment bytes) {
      return append(bytes, crcOf(bytes));
    }

    private long append(MemorySegment bytes, int itsCrc) {
      synchronized (EntryAppender.this) {
        long offset = size;
        if (growing == null && size >= spooledBytes) {
          spooled.copy(0, size, archive, dataOffset());
          spooled.clear();
          growing = this;
        }
        if (growing == this) {
          archive.write(dataOffset() + offset, bytes);
        } else {
          spooled.add(bytes);
        }
        crc = CrcPolynomial.IEEE.join(crc, itsCrc, bytes.byteSize());
        size += bytes.byteSize();
        return offset;
      }
    }

    @Override
    public void finish() {
      synchronized (EntryAppender.this) {
        if (growing == this) {
          list();
          growing = null;
        } else {
          waiting.add(this);
        }
        if (growing == null) {
          moveWaiting();
        }
      }
    }

    private long dataOffset() {
      return end + ZipEntryHeader.localBytes(name);
    }

    /** Puts the headers round bytes that lie at the archive's end. */
    private void list() {
      ZipEntryHeader header = new ZipEntryHeader(name, end, size, crc);
      archive.write(end, MemorySegment.ofArray(header.local()));
      index.add(header);
      end = header.end();
    }
  }
}
