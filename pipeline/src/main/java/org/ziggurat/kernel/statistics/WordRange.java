package org.ziggurat.kernel.statistics;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * {@link Range} for voxels of up to 32 bits, four bytes at a time in an {@code int}. Voxels pass
 * through a small array, over which the JIT vectorises these loops by itself.
 */
final class WordRange {
  private static final int RUN_WORDS = 2048;
  private static final ThreadLocal<int[]> WORDS = ThreadLocal.withInitial(() -> new int[RUN_WORDS]);

  private WordRange() {}

  /** Returns how many of the voxels it included: all that fill whole words, or none. */
  static long include(Range range, VoxelType type, MemorySegment voxels, long first, long count) {
    if (type.bytes() == 8) {
      return 0;
    }
    int[] words = WORDS.get();
    long total = count * type.bytes() / 4;
    for (long done = 0; done < total; done += Math.min(RUN_WORDS, total - done)) {
      int run = (int) Math.min(RUN_WORDS, total - done);
      SegmentCopies.load(voxels, first * type.bytes() + 4 * done, words, run);
      if (type.isFloat() && !includeFloats(range, words, run)) {
        range.includeScalar(type, voxels, first + done, run);
      }
      for (int shift = 0; shift < 16 && !type.isFloat(); shift += 8 * type.bytes()) {
        includeIntegers(
            range, words, run, shift, 8 * type.bytes(), type.isUnsigned() ? Integer.MIN_VALUE : 0);
      }
    }
    return total * 4 / type.bytes();
  }

  /** Includes nothing, and returns false, if any of the floats is not finite. */
  private static boolean includeFloats(Range range, int[] words, int run) {
    int min = Integer.MAX_VALUE;
    int max = Integer.MIN_VALUE;
    for (int i = 0; i < run; i++) {
      min = Math.min(min, ordered(words[i]));
      max = Math.max(max, ordered(words[i]));
    }
    float least = Float.intBitsToFloat(ordered(min));
    float greatest = Float.intBitsToFloat(ordered(max));
    if (!Float.isFinite(least) || !Float.isFinite(greatest)) {
      return false;
    }
    range.include(least);
    range.include(greatest);
    return true;
  }

  /** Turns a float's bits into an int that sorts as the float does, and back. */
  private static int ordered(int bits) {
    return bits ^ ((bits >> 31) >>> 1);
  }

  /**
   * Includes a voxel from each half of a word, by moving it to the top, where it decides any
   * comparison.
   */
  @CompileEarly
  private static void includeIntegers(
      Range range, int[] words, int run, int shift, int bits, int flip) {
    int further = bits == Integer.SIZE ? 0 : shift + Short.SIZE;
    int min = Integer.MAX_VALUE;
    int max = Integer.MIN_VALUE;
    for (int i = 0; i < run; i++) {
      int upper = (words[i] << shift) ^ flip;
      int lower = (words[i] << further) ^ flip;
      min = Math.min(min, Math.min(upper, lower));
      max = Math.max(max, Math.max(upper, lower));
    }
    range.include((double) ((min - (long) flip) >> (32 - bits)));
    range.include((double) ((max - (long) flip) >> (32 - bits)));
  }
}
