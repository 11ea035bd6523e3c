package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * {@link Shuffle} by separating even bytes from odd ones, repeatedly for voxels wider than two.
 * Words pass through small arrays, over which the JIT vectorises the loop by itself. Not
 * thread-safe.
 */
final class WordShuffler {
  private static final int RUN_BYTES = 8192;

  private final long[] words = new long[RUN_BYTES / 8];
  private final int[] half = new int[RUN_BYTES / 8];

  /** Holds a run between rounds. Each round puts its halves after the previous round's. */
  private final MemorySegment halves;

  WordShuffler(Arena arena) {
    halves = arena.allocate(2L * RUN_BYTES, 64);
  }

  /** Returns how many voxels it shuffled: all but the last few. */
  int shuffle(MemorySegment in, int typeSize, MemorySegment out) {
    int count = (int) (in.byteSize() / typeSize);
    int total = typeSize == 1 ? 0 : count / 4 * 4;
    for (int done = 0; done < total; done += Math.min(RUN_BYTES / typeSize, total - done)) {
      int run = Math.min(RUN_BYTES / typeSize, total - done);
      split(in, (long) done * typeSize, run, typeSize, 0, out, done, count);
    }
    return total;
  }

  /** Sends byte {@code i} of each of {@code count} values to the plane at {@code to + i * step}. */
  private void split(
      MemorySegment in,
      long from,
      int count,
      int width,
      long spare,
      MemorySegment out,
      long to,
      long step) {
    int run = count * width / 8;
    SegmentCopies.load(in, from, words, run);
    boolean isLast = width == 2;
    for (int odd = 0; odd < 2; odd++) {
      gatherBytes(words, half, run, 8 * odd);
      SegmentCopies.store(
          half, isLast ? out : halves, isLast ? to + odd * step : spare + odd * 4L * run, run);
    }
    for (int odd = 0; odd < 2 && !isLast; odd++) {
      split(
          halves,
          spare + odd * 4L * run,
          count,
          width / 2,
          spare + 8L * run,
          out,
          to + odd * step,
          2 * step);
    }
  }

  /** Keeps every other byte of each word, from the one at {@code shift} on. */
  @CompileEarly
  private static void gatherBytes(long[] words, int[] half, int run, int shift) {
    for (int i = 0; i < run; i++) {
      long bytes = (words[i] >>> shift) & 0x00FF00FF00FF00FFL;
      long shorts = (bytes | (bytes >>> 8)) & 0x0000FFFF0000FFFFL;
      half[i] = (int) (shorts | (shorts >>> 16));
    }
  }
}
