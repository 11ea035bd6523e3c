package org.ziggurat.measure;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.ziggurat.kernel.measure.RunList;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.SparseMatrix;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * How many voxel faces each pair of objects shares. Pairs are gathered in a chained hash table, and
 * then listed under both their objects. A pair takes 28 bytes off the heap, and 4 to 8 on it.
 */
final class ContactGraph implements RunList.Contacts {
  private static final int PAGE_SHIFT = 12;
  private static final int PAGE_PAIRS = 1 << PAGE_SHIFT;

  /** A page holds the pairs' keys, then their counts, then the links of their chains. */
  private static final long COUNTS = 8L * PAGE_PAIRS;

  private static final long LINKS = 16L * PAGE_PAIRS;
  private static final int FEW_NEIGHBOURS = 32;
  private static final int MOST_PAIRS = (1 << 30) - 1;

  private final int rows;
  private final Arena arena;
  private MemorySegment[] pages = new MemorySegment[16];
  private int pairs;

  /** The first pair of each chain, plus one. */
  private int[] chains;

  ContactGraph(int rows, Arena arena) {
    this.rows = rows;
    this.arena = arena;
    chains = new int[Integer.highestOneBit(Math.max(rows, 16)) * 2];
  }

  @Override
  public void add(int row, int other, long faces) {
    long key = (long) Math.min(row, other) << 32 | Math.max(row, other);
    int pair = chains[chainOf(key)] - 1;
    while (pair >= 0 && keyOf(pair) != key) {
      pair = SegmentCopies.getInt(pageOf(pair), LINKS + 4L * slotOf(pair)) - 1;
    }
    if (pair < 0) {
      pair = newPair(key);
    }
    SegmentCopies.setLong(pageOf(pair), COUNTS + 8L * slotOf(pair), facesOf(pair) + faces);
  }

  private int newPair(long key) {
    if (pairs == MOST_PAIRS) {
      throw ObjectTotals.tooMany("pairs of touching objects");
    }
    if (slotOf(pairs) == 0) {
      int page = pairs >> PAGE_SHIFT;
      pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
      pages[page] = arena.allocate(20L * PAGE_PAIRS, 8);
    }
    if (pairs / 2 == chains.length) {
      chains = new int[2 * chains.length];
      for (int pair = 0; pair < pairs; pair++) {
        link(pair);
      }
    }
    SegmentCopies.setLong(pageOf(pairs), 8L * slotOf(pairs), key);
    link(pairs);
    return pairs++;
  }

  private void link(int pair) {
    int chain = chainOf(keyOf(pair));
    SegmentCopies.setInt(pageOf(pair), LINKS + 4L * slotOf(pair), chains[chain]);
    chains[chain] = pair + 1;
  }

  private int chainOf(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(chains.length - 1));
  }

  private MemorySegment pageOf(int pair) {
    return pages[pair >> PAGE_SHIFT];
  }

  private static int slotOf(int pair) {
    return pair & (PAGE_PAIRS - 1);
  }

  private long keyOf(int pair) {
    return SegmentCopies.getLong(pageOf(pair), 8L * slotOf(pair));
  }

  private long facesOf(int pair) {
    return SegmentCopies.getLong(pageOf(pair), COUNTS + 8L * slotOf(pair));
  }

  /** An entry of the matrix is twice its pair, plus 1 if its column is the pair's lower row. */
  private int columnOf(int entry) {
    return (int) (keyOf(entry >> 1) >>> (32 * (entry & 1)));
  }

  /** The symmetric matrix, with each row's columns in order. No pair may be added afterwards. */
  SparseMatrix toMatrix() {
    chains = new int[0];
    int count = 2 * pairs;
    int[] starts = new int[rows + 1];
    for (int entry = 0; entry < count; entry++) {
      starts[columnOf(entry)]++;
    }
    for (int row = 1; row <= rows; row++) {
      starts[row] += starts[row - 1];
    }
    // Filling each row from its end leaves its start behind.
    MemorySegment entries = arena.allocate(JAVA_INT, count);
    for (int entry = 0; entry < count; entry++) {
      SegmentCopies.setInt(entries, 4L * --starts[columnOf(entry ^ 1)], entry);
    }
    long[] sorted = new long[0];
    for (int row = 0; row < rows; row++) {
      int length = starts[row + 1] - starts[row];
      sorted = length <= sorted.length ? sorted : new long[length];
      sortRow(entries, starts[row], length, sorted);
    }
    return new SparseMatrix(
        SparseMatrix.Order.CSR,
        rows,
        rows,
        NumberArray.of(starts),
        ComputedArrays.ofBits(
            ValueType.INT32, i -> columnOf(SegmentCopies.getInt(entries, 4 * i)), count),
        ComputedArrays.ofBits(
            ValueType.INT64, i -> facesOf(SegmentCopies.getInt(entries, 4 * i) >> 1), count));
  }

  private void sortRow(MemorySegment entries, int start, int length, long[] scratch) {
    for (int i = 0; i < length; i++) {
      int entry = SegmentCopies.getInt(entries, 4L * (start + i));
      scratch[i] = (long) columnOf(entry) << 32 | entry;
    }
    sort(scratch, length);
    for (int i = 0; i < length; i++) {
      SegmentCopies.setInt(entries, 4L * (start + i), (int) scratch[i]);
    }
  }

  /** A cell has few neighbours, and compiling the library's sort takes longer than sorting them. */
  private static void sort(long[] values, int length) {
    if (length > FEW_NEIGHBOURS) {
      Arrays.sort(values, 0, length);
      return;
    }
    for (int i = 1; i < length; i++) {
      long value = values[i];
      int place = i;
      for (; place > 0 && values[place - 1] > value; place--) {
        values[place] = values[place - 1];
      }
      values[place] = value;
    }
  }
}
