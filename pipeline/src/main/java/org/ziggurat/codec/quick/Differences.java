package org.ziggurat.codec.quick;

import java.util.Arrays;

/** Marks each byte of a plane that differs from the byte at some distance before it. */
final class Differences {
  private static final long LOW_SEVENS = 0x7F7F7F7F7F7F7F7FL;

  /** Moves the top bit of each byte into the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private Differences() {}

  /**
   * Also marks the words in which some byte has no such neighbour, and all from {@code end} on
   * through the word after its own.
   */
  static void mark(byte[] plane, int end, int distance, long[] marks, boolean withVectors) {
    int last = end / Long.SIZE;
    int first = Math.min(Math.ceilDiv(distance, Long.SIZE), last + 1);
    Arrays.fill(marks, 0, first, -1);
    if (withVectors) {
      VectorDifferences.markLoop(plane, first, last + 1, distance, marks);
    } else {
      for (int word = first; word <= last; word++) {
        marks[word] = marksOf(plane, word * Long.SIZE, distance);
      }
    }
    marks[last] |= -1L << end;
    marks[last + 1] = -1;
  }

  private static long marksOf(byte[] plane, int start, int distance) {
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long unlike = Words.get(plane, start + i) ^ Words.get(plane, start + i - distance);
      long tops = (((unlike & LOW_SEVENS) + LOW_SEVENS) | unlike) & ~LOW_SEVENS;
      marks |= ((tops * GATHER) >>> 56) << i;
    }
    return marks;
  }
}
