package org.ziggurat.codec.encode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * {@link Shuffle} for voxels of two bytes, four at a time in a {@code long}. They pass through
 * small arrays, over which the JIT vectorises the loop by itself. Not thread-safe.
 */
final class WordShuffler {
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final int RUN_WORDS = 1024;

  private final long[] words = new long[RUN_WORDS];
  private final int[] plane = new int[RUN_WORDS];

  /** Returns how many voxels it shuffled: all that fill whole words, or none. */
  int shuffle(MemorySegment in, int typeSize, MemorySegment out) {
    int total = typeSize == 2 ? (int) (in.byteSize() / 8) : 0;
    for (int done = 0; done < total; done += Math.min(RUN_WORDS, total - done)) {
      int run = Math.min(RUN_WORDS, total - done);
      MemorySegment.copy(in, LONG, 8L * done, words, 0, run);
      gather(words, plane, run, 0);
      MemorySegment.copy(plane, 0, out, INT, 4L * done, run);
      gather(words, plane, run, 8);
      MemorySegment.copy(plane, 0, out, INT, in.byteSize() / 2 + 4L * done, run);
    }
    return total * 4;
  }

  /** Keeps every other byte of each word, from the one at {@code shift} on. */
  private static void gather(long[] words, int[] plane, int run, int shift) {
    for (int i = 0; i < run; i++) {
      long bytes = (words[i] >>> shift) & 0x00FF00FF00FF00FFL;
      long shorts = (bytes | (bytes >>> 8)) & 0x0000FFFF0000FFFFL;
      plane[i] = (int) (shorts | (shorts >>> 16));
    }
  }
}
