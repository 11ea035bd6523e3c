package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.SegmentCopies;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * A plane, and the stretches of it that repeat the byte to their left or the row above. They are in
 * order, and the bytes between them are the <em>literals</em> of LZ4 and zstd. Not thread-safe.
 *
 * <p>Both the row above and matching to the byte are needed: with runs alone, or with matches of
 * whole words, the high bytes of camera data come out a fifth larger or more.
 */
final class Repeats {
  /**
   * How many repeats a coder takes in one call. With long calls the JIT would compile the loop a
   * second time.
   */
  static final int BATCH = 128;

  static final int MOST = QuickCoder.LARGEST_PLANE / RepeatBitmap.SHORTEST;

  /**
   * LZ4 wants its last five bytes as literals, and its last repeat to start twelve from the end.
   */
  private static final int LITERAL_TAIL = 5;

  private static final int LONGEST_DISTANCE = 65_535;
  private static final int SAMPLES = 61;

  final byte[] plane = new byte[QuickCoder.LARGEST_PLANE + LongAccess.SLACK];

  private final RepeatBitmap bitmap = new RepeatBitmap();
  private final long[] sample = new long[1];
  private int end;
  private int row;

  /** Loads a plane, unless it seems to have too few repeats to be worth the time. */
  boolean load(MemorySegment bytes, int rowBytes) {
    int size = (int) bytes.byteSize();
    row = rowBytes > Math.min(LONGEST_DISTANCE, size / 2) ? 1 : Math.max(1, rowBytes);
    if (!seemsToRepeat(bytes)) {
      return false;
    }
    MemorySegment.copy(bytes, JAVA_BYTE, 0, plane, 0, size);
    end = size - LITERAL_TAIL;
    bitmap.mark(plane, end, row, usesVectors());
    return true;
  }

  static boolean usesVectors() {
    return VectorSwitch.isReached() && VectorRepeatBitmap.isFast();
  }

  private boolean seemsToRepeat(MemorySegment bytes) {
    // An odd stride, so that the samples do not all fall in the same few columns.
    long stride = ((bytes.byteSize() - row - Long.BYTES) / SAMPLES - 1) | 1;
    for (long at = 0; stride > 0 && at != SAMPLES * stride; at += stride) {
      long word = wordAt(bytes, at + row);
      if (word == Long.rotateLeft(word, Byte.SIZE) || word == wordAt(bytes, at)) {
        return true;
      }
    }
    return false;
  }

  private long wordAt(MemorySegment bytes, long offset) {
    SegmentCopies.load(bytes, offset, sample, 1);
    return sample[0];
  }

  /** No repeat reaches this position. */
  int end() {
    return end;
  }

  /** Where the first repeat from a position on starts; if there is none, not before the end. */
  int nextStart(int position) {
    return bitmap.nextStart(position);
  }

  /** Where the longer of the repeats from a start stops. */
  int stop(int start) {
    return Math.max(bitmap.nextLeft(start), bitmap.nextAbove(start));
  }

  /** How far back that repeat's bytes lie. */
  int distance(int start) {
    return 1 + ((row - 1) & ((bitmap.nextLeft(start) - bitmap.nextAbove(start)) >> 31));
  }
}
