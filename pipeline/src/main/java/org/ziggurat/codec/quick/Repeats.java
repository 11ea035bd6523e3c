package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.ziggurat.simd.VectorPayoff;

/**
 * A plane, and the stretches of it that repeat the byte to their left or the row above. They are in
 * order, and the bytes between them are the <em>literals</em> of LZ4 and zstd. Not thread-safe.
 */
final class Repeats {
  /** A shorter repeat saves a byte or two, and takes as long to find and write as any. */
  private static final int SHORTEST = 8;

  static final int MOST = QuickCoder.LARGEST_PLANE / SHORTEST;

  /**
   * LZ4 wants its last five bytes as literals, and its last repeat to start twelve from the end.
   */
  private static final int LITERAL_TAIL = 5;

  private static final int LONGEST_DISTANCE = 65_535;
  private static final int SAMPLES = 61;

  final byte[] plane = new byte[QuickCoder.LARGEST_PLANE + Words.SLACK];

  private final Marks unlikeLeft = new Marks();
  private final Marks unlikeAbove = new Marks();
  private final Marks starts = new Marks();

  /** For each repeat: the literals before it, its length and its distance, in 20 bits each. */
  private final long[] found = new long[MOST];

  /**
   * Takes the longer repeat wherever one starts, and counts them. Without any, nothing is copied.
   */
  int find(MemorySegment bytes, int rowBytes) {
    int size = (int) bytes.byteSize();
    int row = rowBytes > Math.min(LONGEST_DISTANCE, size / 2) ? 1 : Math.max(1, rowBytes);
    if (!seemsToRepeat(bytes.asByteBuffer(), row)) {
      return 0;
    }
    MemorySegment.copy(bytes, JAVA_BYTE, 0, plane, 0, size);
    int end = Math.max(0, size - LITERAL_TAIL);
    boolean withVectors = VectorPayoff.isReached() && VectorDifferences.isFast();
    Differences.mark(plane, end, 1, unlikeLeft.words, withVectors);
    Differences.mark(plane, end, row, unlikeAbove.words, withVectors);
    int words = end / Long.SIZE + 1;
    markStartsLoop(unlikeLeft.words, unlikeAbove.words, starts.words, words);
    unlikeLeft.indexLoop(words);
    unlikeAbove.indexLoop(words);
    starts.indexLoop(words);
    return followLoop(end, row);
  }

  /** Whether a sample of a plane shows enough repeats for the rest to be worth its time. */
  private static boolean seemsToRepeat(ByteBuffer bytes, int row) {
    // Odd, so as not to keep to some columns of the image.
    int stride = ((bytes.limit() - row - SHORTEST) / SAMPLES - 1) | 1;
    for (int at = row; stride > 0 && at < row + SAMPLES * stride; at += stride) {
      long word = bytes.getLong(at);
      if (word == bytes.getLong(at - 1) || word == bytes.getLong(at - row)) {
        return true;
      }
    }
    return false;
  }

  private static void markStartsLoop(long[] left, long[] above, long[] starts, int words) {
    for (int word = 0; word < words; word++) {
      starts[word] =
          ~(anyOfEight(left[word], left[word + 1]) & anyOfEight(above[word], above[word + 1]));
    }
  }

  /** Sets each bit that is set, or has a set one among the seven after it. */
  private static long anyOfEight(long bits, long following) {
    long twos = bits | bits >>> 1;
    long fours = twos | twos >>> 2;
    long reaching = following | -following; // All from its lowest set bit up.
    return fours | fours >>> 4 | reaching << (Long.SIZE - SHORTEST + 1);
  }

  private int followLoop(int end, int row) {
    int repeat = 0;
    int position = 0;
    for (int start = starts.next(0); start < end; start = starts.next(position)) {
      int alongRow = unlikeLeft.next(start);
      int downColumn = unlikeAbove.next(start);
      int stop = Math.max(alongRow, downColumn);
      long distance = 1L + ((row - 1) & ((alongRow - downColumn) >> 31));
      found[repeat++] = (start - position) | (long) (stop - start) << 20 | distance << 40;
      position = stop;
    }
    return repeat;
  }

  int literalsBefore(int repeat) {
    return (int) found[repeat] & 0xFFFFF;
  }

  int length(int repeat) {
    return (int) (found[repeat] >>> 20) & 0xFFFFF;
  }

  int distance(int repeat) {
    return (int) (found[repeat] >>> 40);
  }
}
