package org.ziggurat.format.onefile;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.storage.Store;

/**
 * The output file while its chunks are appended, and the index that goes with it.
 *
 * <pre>
 * index  int64 the file's length at the last commit, int64 0, then an entry for each chunk
 * entry  int64 offset, int32 length, int32 CRC-32C or 0; all little-endian
 * </pre>
 *
 * <p>Entries run by pyramid, by level and then in the grid's order, with x fastest. A resumed run
 * cuts the file to its committed length. The entries that this leaves dangling belong to tasks that
 * were not journalled, and so are all written again.
 */
public final class ChunkFile {
  /** Where a chunk is. One of background that is not stored has the length 0. */
  public record Entry(long offset, int length, int crc) {
    public static final Entry ABSENT = new Entry(-1, 0, 0);

    /** The size of one in the index. */
    public static final int BYTES = 16;

    public static Entry read(ByteBuffer bytes) {
      return new Entry(bytes.getLong(), bytes.getInt(), bytes.getInt());
    }

    public MemorySegment toBytes() {
      return MemorySegment.ofArray(
          ByteBuffer.allocate(BYTES)
              .order(LITTLE_ENDIAN)
              .putLong(offset)
              .putInt(length)
              .putInt(crc)
              .array());
    }
  }

  /** The index is no part of the finished output. */
  public static final String INDEX_KEY = "index";

  private static final int ENTRIES_AT_ONCE = 4096;

  private final Store.Editor file;
  private final Store.Editor index;
  private final IdentityHashMap<Level, Long> firstEntries = new IdentityHashMap<>();
  private final AtomicLong reserved;
  private final AtomicLong written;

  /** The first {@code headBytes} of the file stay zero until {@link #finish}. */
  public ChunkFile(Store store, Plan plan, int headBytes) {
    file = store.edit(OutputDriver.FILE_KEY);
    index = store.edit(INDEX_KEY);
    long entries = 1;
    for (Pyramid pyramid : plan.pyramids()) {
      for (Level level : pyramid.levels()) {
        firstEntries.put(level, entries);
        entries += level.chunkCount();
      }
    }
    long committed = Entry.read(readIndex(0, 1)).offset;
    if (committed > file.size()) {
      throw lost();
    }
    file.truncate(committed);
    reserved = new AtomicLong(Math.max(committed, headBytes));
    written = new AtomicLong(committed);
  }

  /** The file, whose metadata is inside it, and its index. */
  public static FolderFiles files() {
    return new FolderFiles("", "file").metadata(OutputDriver.FILE_KEY).voxels(INDEX_KEY);
  }

  /** Appends bytes at an even offset, as TIFF asks, and returns it. */
  public long append(MemorySegment bytes) {
    long offset = reserved.getAndAdd(bytes.byteSize() + bytes.byteSize() % 2);
    file.write(offset, bytes);
    written.accumulateAndGet(offset + bytes.byteSize(), Math::max);
    return offset;
  }

  /** Notes where a chunk is, and returns its stored length. */
  public long enter(Level level, Block chunk, Entry entry) {
    return enter(level, chunk.box(), entry);
  }

  /** The same for a chunk whose voxels are not at hand. */
  public long enter(Level level, Box chunk, Entry entry) {
    index.write(placeInIndex(level, chunk) * Entry.BYTES, entry.toBytes());
    return entry.length();
  }

  /** Where a chunk that has been entered is. */
  public Entry entryOf(Level level, Block chunk) {
    return Entry.read(readIndex(placeInIndex(level, chunk.box()), 1));
  }

  private long placeInIndex(Level level, Box chunk) {
    Coords corner = chunk.min();
    long number = level.shape().ceilDiv(level.chunk()).indexOf(corner.floorDiv(level.chunk()));
    return requireNonNull(firstEntries.get(level)) + number;
  }

  /** Makes durable every chunk that has been entered. */
  public void commit() {
    long length = written.get();
    file.flush();
    index.write(0, new Entry(length, 0, 0).toBytes());
    index.flush();
  }

  /** Visits a run of a level's entries in order, once every chunk is in. */
  public void forEach(Level level, long first, long count, Consumer<Entry> action) {
    for (long done = 0; done < count; done += ENTRIES_AT_ONCE) {
      ByteBuffer entries =
          readIndex(
              requireNonNull(firstEntries.get(level)) + first + done,
              (int) Math.min(ENTRIES_AT_ONCE, count - done));
      while (entries.hasRemaining()) {
        Entry entry = Entry.read(entries);
        if (entry.offset == 0 || entry.offset + entry.length > written.get()) {
          throw lost();
        }
        action.accept(entry);
      }
    }
  }

  /** Starts what follows the last chunk. */
  public Tail tail() {
    return new Tail(file, reserved.get());
  }

  /** Writes the start of the file, by which programs know it, once all the rest is durable. */
  public void finish(Tail tail, byte[] head) {
    tail.drain();
    file.flush();
    file.write(0, MemorySegment.ofArray(head));
    file.flush();
  }

  private ByteBuffer readIndex(long first, int count) {
    byte[] bytes = new byte[count * Entry.BYTES];
    index.read(first * Entry.BYTES, MemorySegment.ofArray(bytes));
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  /** The error for an unfinished file that lacks what its journal says it has. */
  public static ZigguratException lost() {
    return new ZigguratException(
        "The unfinished output has lost some of its chunks; use --overwrite without --resume to"
            + " start again.");
  }
}
