package org.ziggurat.measure;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.measure.ChunkShapes;
import org.ziggurat.kernel.measure.Moments;
import org.ziggurat.kernel.measure.ObjectExtent;
import org.ziggurat.kernel.measure.RunList;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * The totals of a table's objects, into which any number of threads merge the results of chunks.
 * They lie off the heap, and hold only what the table's values are computed from.
 */
public final class ObjectTotals implements AutoCloseable {
  static final int MOST_ROWS = 1 << 29;

  final List<ObjectGroup> groups;
  final int rows;
  final Moments moments;
  final ContactGraph contacts;

  /** The first row of each group, and the end of the last. */
  private final int[] firstRows;

  private final Arena arena;
  private final MemorySegment extents;

  /** One for each channel, which is also its lock. */
  private final MemorySegment[] intensities;

  /** There is at least one group, and all {@linkplain MaskedImage#sharesColumnsWith fit}. */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the totals.
  public ObjectTotals(List<ObjectGroup> groups) {
    this.groups = List.copyOf(groups);
    firstRows = new int[groups.size() + 1];
    for (int group = 0; group < groups.size(); group++) {
      firstRows[group + 1] = firstRows[group] + groups.get(group).labels().length;
      if (firstRows[group + 1] > MOST_ROWS) {
        throw tooMany("objects");
      }
    }
    rows = firstRows[groups.size()];
    ImageInfo image = groups.getFirst().of().image();
    moments = Moments.of(image.type());
    arena = Arena.ofShared();
    extents = arena.allocate(JAVA_LONG, (long) rows * ObjectExtent.WORDS);
    intensities = new MemorySegment[image.channels().size()];
    Arrays.setAll(intensities, _ -> arena.allocate(JAVA_LONG, (long) rows * moments.words()));
    contacts = new ContactGraph(rows, arena);
  }

  static ZigguratException tooMany(String what) {
    return new ZigguratException(
        "There are too many " + what + " for one table; measure a part, with --crop or --series.");
  }

  public RowFinder rowsOf(int group) {
    return new RowFinder(groups.get(group).labels(), firstRows[group]);
  }

  public synchronized void addShapes(RowFinder finder, ChunkShapes chunk) {
    int[] rowOf = new int[chunk.count()];
    long[] total = new long[ObjectExtent.WORDS];
    for (int object = 0; object < rowOf.length; object++) {
      rowOf[object] = finder.rowOf(chunk.label(object));
      addExtent(rowOf[object], chunk.words(), chunk.extentAt(object), total);
    }
    chunk.forEachContact(
        (object, other, faces) -> contacts.add(rowOf[object], rowOf[other], faces));
  }

  private void addExtent(int row, long[] from, int at, long[] total) {
    SegmentCopies.load(extents, 8L * row * total.length, total, total.length);
    for (int word = 0; word < total.length; word++) {
      total[word] = ObjectExtent.merge(word, total[word], from[at + word]);
    }
    SegmentCopies.store(total, extents, 8L * row * total.length, total.length);
  }

  /** Adds the contacts across the face that two chunks share. */
  public synchronized void addFace(RowFinder finder, long[] face, long[] opposite) {
    RunList.touchAcross(face, opposite, finder::rowOf, contacts);
  }

  /** Adds results of {@link IntensityScanner#scan} that are laid end to end. */
  public void addIntensities(RowFinder finder, int channel, long[] results) {
    long[] total = new long[moments.words()];
    synchronized (intensities[channel]) {
      for (int at = 0; at < results.length; ) {
        int count = (int) results[at++];
        for (int object = 0; object < count; object++) {
          int row = finder.rowOf(results[at + object]);
          addMoments(row, channel, results, at + count + object * total.length, total);
        }
        at += count + count * total.length;
      }
    }
  }

  private void addMoments(int row, int channel, long[] from, int at, long[] total) {
    readMoments(row, channel, total);
    moments.merge(from, at, total);
    SegmentCopies.store(total, intensities[channel], 8L * row * total.length, total.length);
  }

  /** Fills an array with the moments of the rows from one on. */
  void readMoments(int row, int channel, long[] into) {
    SegmentCopies.load(intensities[channel], 8L * row * moments.words(), into, into.length);
  }

  long extent(long row, int word) {
    return SegmentCopies.getLong(extents, 8 * (row * ObjectExtent.WORDS + word));
  }

  /** The index of the group that holds a row. */
  int groupOf(long row) {
    int low = 0;
    int high = groups.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (firstRows[middle + 1] <= row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long labelOf(long row) {
    int group = groupOf(row);
    return groups.get(group).labels()[(int) row - firstRows[group]];
  }

  @Override
  public void close() {
    arena.close();
  }
}
