package org.ziggurat.convert.measure;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Crc;
import org.ziggurat.util.simd.LittleEndian;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * What measuring has found in each chunk, as a few arrays that are called its parts.
 *
 * <p>Each task has one file in the scratch store, which is finished with its last chunk and so is
 * durable before the task is journalled. The file holds its chunks' parts in any order, and ends
 * with an entry for each part: its offset, and its length above its checksum. As much as fits is
 * also kept in memory, so that a run which is not resumed or shared seldom reads any of it.
 */
final class PartialResults {
  private static final int ENTRY_BYTES = 16;

  /** Where a chunk lies in its task's file. */
  private record Place(String key, int chunk, int chunks) {}

  /** A task's file while it is written. */
  private static final class TaskFile {
    final Store.Appender appender;
    final long[] entries;
    final AtomicInteger chunksLeft;

    TaskFile(Store.Appender appender, int chunks, int parts) {
      this.appender = appender;
      entries = new long[2 * chunks * parts];
      chunksLeft = new AtomicInteger(chunks);
    }
  }

  private final List<ExecutionPlan.Part> pyramids;
  private final Store scratch;
  private final Map<String, TaskFile> unfinished = new ConcurrentHashMap<>();
  private final Map<String, MemorySegment[]> kept = new ConcurrentHashMap<>();
  private final AtomicLong room;
  private final @Nullable Arena arena;

  /** Keeps at most {@code memoryBytes} in the arena, if there is one. */
  PartialResults(ExecutionPlan plan, Store scratch, @Nullable Arena arena, long memoryBytes) {
    pyramids = plan.parts();
    this.scratch = scratch;
    room = new AtomicLong(memoryBytes);
    this.arena = arena;
  }

  private Place placeOf(int pyramid, Coords index) {
    Stage stage = pyramids.get(pyramid).stages().getFirst().stage();
    Coords chunk = stage.pyramid().levels().getFirst().chunk();
    Coords task = index.times(chunk).floorDiv(stage.task());
    Box chunks = Box.cell(task, stage.task()).intersect(stage.bounds()).cells(chunk);
    return new Place(
        Folders.measurements(pyramid, stage.bounds().cells(stage.task()).shape().indexOf(task)),
        (int) chunks.shape().indexOf(index.minus(chunks.min())),
        Math.toIntExact(chunks.volume()));
  }

  /** Stores the parts of the full-resolution chunk at an index, once. */
  void put(int pyramid, Coords index, long[][] parts) {
    Place place = placeOf(pyramid, index);
    TaskFile file =
        unfinished.computeIfAbsent(
            place.key, key -> new TaskFile(scratch.append(key), place.chunks, parts.length));
    long bytes = Arrays.stream(parts).mapToLong(part -> 8L * part.length).sum();
    // Each kept chunk also takes some objects on the heap.
    Arena keeping = room.addAndGet(-bytes - 128L * (parts.length + 1)) >= 0 ? arena : null;
    try (Arena temporary = Arena.ofConfined()) {
      MemorySegment all = (keeping == null ? temporary : keeping).allocate(bytes, 8);
      MemorySegment[] slices = new MemorySegment[parts.length];
      long end = 0;
      for (int part = 0; part < parts.length; part++) {
        slices[part] = all.asSlice(end, 8L * parts[part].length);
        SegmentCopies.store(parts[part], slices[part], 0, parts[part].length);
        end += slices[part].byteSize();
      }
      long offset = bytes == 0 ? 0 : file.appender.append(all);
      for (int part = 0; part < parts.length; part++) {
        int entry = place.chunk * parts.length + part;
        file.entries[2 * entry] = offset;
        file.entries[2 * entry + 1] = (long) parts[part].length << 32 | check(slices[part], entry);
        offset += slices[part].byteSize();
      }
      if (keeping != null) {
        kept.put(place.key + "/" + place.chunk, slices);
      }
      if (file.chunksLeft.decrementAndGet() == 0) {
        unfinished.remove(place.key);
        MemorySegment entries = temporary.allocate(8L * file.entries.length, 8);
        SegmentCopies.store(file.entries, entries, 0, file.entries.length);
        file.appender.append(entries);
        file.appender.finish();
      }
    }
  }

  /** Includes the entry's number, so that neither zeros nor another entry pass for it. */
  private static long check(MemorySegment part, int entry) {
    return Integer.toUnsignedLong(Crc.of(part) + entry + 1);
  }

  /** One of the {@code parts} of a chunk whose task is done. */
  long[] get(int pyramid, Coords index, int part, int parts) {
    Place place = placeOf(pyramid, index);
    MemorySegment[] slices = kept.get(place.key + "/" + place.chunk);
    if (slices != null) {
      return toArray(slices[part]);
    }
    int entry = place.chunk * parts + part;
    try (StoredBytes file = scratch.open(place.key);
        Arena temporary = Arena.ofConfined()) {
      long entriesAt = file.size() - (long) ENTRY_BYTES * place.chunks * parts;
      requireSound(entriesAt >= 0, place);
      MemorySegment found = temporary.allocate(ENTRY_BYTES, 8);
      file.read(entriesAt + (long) ENTRY_BYTES * entry, found);
      long offset = found.get(LittleEndian.LONG, 0);
      long lengthAndCheck = found.get(LittleEndian.LONG, 8);
      long bytes = 8 * (lengthAndCheck >>> 32);
      requireSound(offset >= 0 && offset <= entriesAt - bytes, place);
      MemorySegment stored = temporary.allocate(bytes, 8);
      if (bytes > 0) {
        file.read(offset, stored);
      }
      requireSound(check(stored, entry) == (lengthAndCheck & 0xFFFFFFFFL), place);
      return toArray(stored);
    }
  }

  private static long[] toArray(MemorySegment part) {
    long[] words = new long[(int) (part.byteSize() / 8)];
    SegmentCopies.load(part, 0, words, words.length);
    return words;
  }

  private static void requireSound(boolean isSound, Place place) {
    if (!isSound) {
      throw new ZigguratException(
          "The temporary file " + place.key + " is damaged; start again with --overwrite.");
    }
  }
}
