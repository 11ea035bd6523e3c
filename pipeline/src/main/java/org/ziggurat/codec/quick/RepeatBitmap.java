package org.ziggurat.codec.quick;

import java.util.Arrays;
import org.ziggurat.util.simd.CompileEarly;

/**
 * Two bits for each byte of a plane, set where it differs from the byte to its left and from the
 * one above. They tell, almost without a branch, where the next repeat starts and stops.
 */
final class RepeatBitmap {
  /** A shorter repeat saves a byte or two, and takes as long to find and write as any. */
  static final int SHORTEST = 8;

  // A word is 64 bytes of the plane, and has four longs in the table. One shared array saves the
  // loops registers.
  static final int FIELDS = 4;
  static final int LEFT = 0;
  static final int ABOVE = 1;

  /** Set where the shortest repeat fits, in either direction. */
  private static final int STARTS = 2;

  /** The positions of the first marks after this word: left, and in the top half above. */
  private static final int LATER = 3;

  private static final int NONE = 1 << 20;
  private static final long LOW_SEVENS = 0x7F7F7F7F7F7F7F7FL;

  /** Moves the top bit of each byte into the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final int BATCH_WORDS = 256;

  private final long[] table = new long[FIELDS * (QuickCoder.LARGEST_PLANE / Long.SIZE + 2)];

  /**
   * Marks a plane. Every byte from {@code end} on counts as differing, and so does a whole word in
   * which some byte lacks the neighbour.
   */
  void mark(byte[] plane, int end, int row, boolean withVectors) {
    int words = end / Long.SIZE + 1;
    int topWords = Math.min(Math.ceilDiv(row, Long.SIZE), words);
    table[LEFT] = -1;
    compare(plane, 1, topWords, 1, withVectors);
    for (int word = 0; word < topWords; word++) {
      table[FIELDS * word + ABOVE] = -1;
    }
    compare(plane, topWords, words, row, withVectors);
    table[FIELDS * (words - 1) + LEFT] |= -1L << end;
    table[FIELDS * (words - 1) + ABOVE] |= -1L << end;
    // Every search stops at the word after the last.
    Arrays.fill(table, FIELDS * words, FIELDS * (words + 1), -1);
    table[FIELDS * words + LATER] = NONE | (long) NONE << Integer.SIZE;
    for (int top = words; top > 0; top -= BATCH_WORDS) {
      indexWords(Math.max(0, top - BATCH_WORDS), top);
    }
  }

  private void compare(byte[] plane, int first, int end, int row, boolean withVectors) {
    if (withVectors) {
      VectorRepeatBitmap.compare(plane, first, end, row, table);
      return;
    }
    for (int word = first; word < end; word++) {
      table[FIELDS * word + LEFT] = differences(plane, word * Long.SIZE, 1);
      table[FIELDS * word + ABOVE] = differences(plane, word * Long.SIZE, row);
    }
  }

  @CompileEarly(CompileEarly.SCALAR)
  private static long differences(byte[] plane, int start, int distance) {
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long unlike = LongAccess.get(plane, start + i) ^ LongAccess.get(plane, start + i - distance);
      long tops = (((unlike & LOW_SEVENS) + LOW_SEVENS) | unlike) & ~LOW_SEVENS;
      marks |= ((tops * GATHER) >>> 56) << i;
    }
    return marks;
  }

  /** Fills in the other two fields of some words, each from the word after it. */
  @CompileEarly(CompileEarly.SCALAR)
  private void indexWords(int first, int end) {
    long left = table[FIELDS * end + LEFT];
    long above = table[FIELDS * end + ABOVE];
    int laterLeft = (int) table[FIELDS * end + LATER];
    int laterAbove = (int) (table[FIELDS * end + LATER] >>> Integer.SIZE);
    for (int word = end; word != first; word--) {
      int at = FIELDS * (word - 1);
      laterLeft = firstMark(left, word * Long.SIZE, laterLeft);
      laterAbove = firstMark(above, word * Long.SIZE, laterAbove);
      long broken = anyOfEight(table[at + LEFT], left) & anyOfEight(table[at + ABOVE], above);
      left = table[at + LEFT];
      above = table[at + ABOVE];
      table[at + STARTS] = ~broken;
      table[at + LATER] = laterLeft | (long) laterAbove << Integer.SIZE;
    }
  }

  /** Sets each bit that is set, or has a set one among the seven after it. */
  private static long anyOfEight(long bits, long following) {
    long twos = bits | bits >>> 1;
    long fours = twos | twos >>> 2;
    long reaching = following | -following; // All from its lowest set bit up.
    return fours | fours >>> 4 | reaching << (Long.SIZE - SHORTEST + 1);
  }

  /** The first of the marks that begin at a position; without any, the later one. */
  private static int firstMark(long marks, int position, int later) {
    int zeros = Long.numberOfTrailingZeros(marks);
    return Math.min(later, position + zeros + (zeros >>> 6) * NONE);
  }

  /** Where the first repeat from a position on starts; if there is none, past the plane's end. */
  int nextStart(int position) {
    int from = position;
    long starts = field(from, STARTS) >>> from;
    while (starts == 0) {
      from = (from | (Long.SIZE - 1)) + 1;
      starts = field(from, STARTS);
    }
    return from + Long.numberOfTrailingZeros(starts);
  }

  /** The first byte from a position on that differs from the one to its left. */
  int nextLeft(int position) {
    return firstMark(field(position, LEFT) >>> position, position, (int) field(position, LATER));
  }

  /** The first byte from a position on that differs from the one above. */
  int nextAbove(int position) {
    int later = (int) (field(position, LATER) >>> Integer.SIZE);
    return firstMark(field(position, ABOVE) >>> position, position, later);
  }

  private long field(int position, int field) {
    return table[FIELDS * (position >>> 6) + field];
  }
}
