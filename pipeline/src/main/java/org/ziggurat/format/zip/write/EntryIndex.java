package org.ziggurat.format.zip.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.storage.Store;
import org.ziggurat.util.Digest;

/**
 * The central directory of an unfinished archive, in a file of its own.
 *
 * <pre>
 * index  the four int64 of the last {@link Commit}, little-endian, then central headers
 * </pre>
 *
 * <p>A resumed run cuts the index and the archive to their committed lengths. It may then write an
 * entry again whose task was not journalled. The later one counts, and the earlier is left
 * unlisted.
 */
final class EntryIndex {
  private static final int COMMIT_BYTES = 32;
  private static final int READ_BYTES = 1 << 18;

  /**
   * What a run has made durable.
   *
   * @param headBytes the room at the archive's start that is kept for the metadata
   * @param chunks how many chunks all the runs so far were given
   */
  record Commit(long headBytes, long archiveBytes, long indexBytes, long chunks) {}

  private final Store.Editor file;
  private final Optional<Commit> earlier;
  private long size = COMMIT_BYTES;

  EntryIndex(Store.Editor file) {
    this.file = file;
    ByteBuffer fields = read(0, COMMIT_BYTES);
    Commit commit =
        new Commit(fields.getLong(), fields.getLong(), fields.getLong(), fields.getLong());
    earlier = Optional.of(commit).filter(found -> found.indexBytes != 0);
    if (earlier.isPresent()) {
      size = commit.indexBytes;
      if (size < COMMIT_BYTES || size > file.size()) {
        throw ChunkFile.lost();
      }
    }
    file.truncate(size);
  }

  /** What an earlier run committed last. */
  Optional<Commit> earlier() {
    return earlier;
  }

  long size() {
    return size;
  }

  void add(ZipEntryHeader entry) {
    byte[] header = entry.central();
    file.write(size, MemorySegment.ofArray(header));
    size += header.length;
  }

  /** Records a commit once the headers that it covers are durable. It may run beside an add. */
  void commit(Commit commit) {
    file.flush();
    Bytes fields =
        new Bytes().put(8, commit.headBytes, commit.archiveBytes, commit.indexBytes, commit.chunks);
    file.write(0, MemorySegment.ofArray(fields.toArray()));
    file.flush();
  }

  /** Adds the last header of each name to a central directory, and returns their number. */
  long copyTo(Tail directory) {
    Map<String, Integer> toCome = earlier.isPresent() ? repeatedNames() : new HashMap<>();
    AtomicLong count = new AtomicLong();
    forEach(
        header -> {
          Integer left = toCome.computeIfPresent(ZipEntryHeader.nameIn(header), (_, n) -> n - 1);
          if (left == null || left == 0) {
            directory.put(header);
            count.incrementAndGet();
          }
        });
    return count.get();
  }

  /** How often each name occurs that may occur twice. Digests spare holding all the names. */
  private Map<String, Integer> repeatedNames() {
    LongStream.Builder all = LongStream.builder();
    forEach(header -> all.add(digestOf(header)));
    long[] digests = all.build().sorted().toArray();
    Set<Long> repeated = new HashSet<>();
    for (int i = 1; i < digests.length; i++) {
      if (digests[i] == digests[i - 1]) {
        repeated.add(digests[i]);
      }
    }
    Map<String, Integer> counts = new HashMap<>();
    forEach(
        header -> {
          if (repeated.contains(digestOf(header))) {
            counts.merge(ZipEntryHeader.nameIn(header), 1, Integer::sum);
          }
        });
    return counts;
  }

  private static long digestOf(byte[] header) {
    return new Digest().add(ZipEntryHeader.nameIn(header)).value();
  }

  private void forEach(Consumer<byte[]> action) {
    for (long at = COMMIT_BYTES; at < size; ) {
      ByteBuffer window = read(at, (int) Math.min(size - at, READ_BYTES));
      int length = ZipEntryHeader.centralBytes(window);
      if (length < 0) {
        throw ChunkFile.lost();
      }
      for (; length >= 0; length = ZipEntryHeader.centralBytes(window)) {
        byte[] header = new byte[length];
        window.get(header);
        action.accept(header);
      }
      at += window.position();
    }
  }

  private ByteBuffer read(long offset, int length) {
    byte[] bytes = new byte[length];
    file.read(offset, MemorySegment.ofArray(bytes));
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
