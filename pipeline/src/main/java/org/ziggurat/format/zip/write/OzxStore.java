package org.ziggurat.format.zip.write;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.storage.Store;

/** A store whose values become the entries of the archive, which lies in another store. */
final class OzxStore implements Store {
  /** The archive's comment, in which RFC-9 has the version and the order of the entries. */
  static final String COMMENT =
      "{\"ome\":{\"version\":\"0.5\",\"zipFile\":{\"centralDirectory\":{\"jsonFirst\":true}}}}";

  /** Most of an output's bytes are in these shards, so only they grow in the archive itself. */
  private static final Pattern FULL_RESOLUTION = Pattern.compile("(?s)(.*/)?0/c(/\\d+)+");

  /** While a task's shard grows to this, the task before usually finishes its coarser ones. */
  private static final long SPOOLED_BYTES = 8L << 20;

  private final Store.Editor archive;
  private final EntryIndex index;
  private final EntryAppender entries;
  private final ZarrDocuments documents;
  private final BiConsumer<String, byte[]> onDocument;

  /**
   * Starts an archive, or carries on with an unfinished one.
   *
   * @param headBytes the room to keep for the {@code zarr.json} files
   * @param onDocument is given each value of {@link #putWhole}
   */
  OzxStore(Store folder, LongSupplier headBytes, BiConsumer<String, byte[]> onDocument) {
    this.onDocument = onDocument;
    archive = folder.edit(OutputDriver.FILE_KEY);
    index = new EntryIndex(folder.edit(ChunkFile.INDEX_KEY));
    Spool spool = new Spool(folder.edit(OutputDriver.SPOOL_KEY));
    entries = new EntryAppender(archive, index, spool, headBytes);
    documents = new ZarrDocuments(archive, spool);
  }

  /** How many chunks earlier runs had been given by their last commit. */
  long earlierChunks() {
    return index.earlier().map(EntryIndex.Commit::chunks).orElse(0L);
  }

  @Override
  public void put(String key, MemorySegment value) {
    if (ZarrDocuments.isOne(key)) {
      synchronized (entries) {
        documents.add(key, value);
      }
    } else {
      entries.put(key, value);
    }
  }

  @Override
  public void putWhole(String key, byte[] value) {
    onDocument.accept(key, value);
    put(key, MemorySegment.ofArray(value));
  }

  @Override
  public Appender append(String key) {
    if (ZarrDocuments.isOne(key)) {
      return gathering(key);
    }
    return entries.start(
        key, FULL_RESOLUTION.matcher(key).matches() ? SPOOLED_BYTES : Long.MAX_VALUE);
  }

  /** A table's large document is copied in pieces, by one thread. */
  private Appender gathering(String key) {
    ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    return new Appender() {
      @Override
      public long append(MemorySegment bytes) {
        pieces.writeBytes(bytes.toArray(ValueLayout.JAVA_BYTE));
        return pieces.size() - bytes.byteSize();
      }

      @Override
      public void finish() {
        put(key, MemorySegment.ofArray(pieces.toByteArray()));
      }
    };
  }

  /** Makes every finished entry durable, for a run that resumes. */
  void commit(long chunks) {
    entries.commit(chunks);
  }

  /** Writes the metadata and the central directory, and makes the archive durable. */
  void finish() {
    long end = entries.settle();
    List<ZipEntryHeader> first = documents.write(entries.headBytes(), end);
    long start = first.stream().mapToLong(ZipEntryHeader::end).reduce(end, Math::max);
    Tail directory = new Tail(archive, start);
    first.forEach(header -> directory.put(header.central()));
    long count = first.size() + index.copyTo(directory);
    directory.put(ZipEntryHeader.ending(start, directory.position(), count, COMMENT));
    directory.drain();
    archive.truncate(directory.position());
    archive.flush();
  }

  /** Nothing can read an entry before {@link #finish}, so the order of writes does not matter. */
  @Override
  public void flush() {}

  @Override
  public void get(String key, MemorySegment into) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(String key) {
    throw new UnsupportedOperationException();
  }

  /** The archive's files are closed with the store that holds them. */
  @Override
  public void close() {}
}
