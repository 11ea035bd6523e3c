package org.ziggurat.kernel.downsample;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * The mean of 8- and 16-bit voxels, eight bytes at a time in a {@code long}. The arithmetic is that
 * of {@link VectorReduction}: a lane holds two neighbouring voxels, and has room for their sum.
 * Rows pass through small arrays, over which the JIT vectorises these loops by itself.
 */
final class WordMean implements RowKernel {
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long EVEN_SHORTS = 0x0000FFFF0000FFFFL;
  private static final int RUN_WORDS = 512;

  private final int bits;
  private final long even;
  private final long ones;

  /** The sign bit of each voxel in a word; none for an unsigned type. */
  private final long signs;

  private final long[] upper = new long[RUN_WORDS];
  private final long[] lower = new long[RUN_WORDS];
  private final long[] near = new long[RUN_WORDS];
  private final long[] far = new long[RUN_WORDS];
  private final int[] means = new int[RUN_WORDS];

  private WordMean(VoxelType type) {
    bits = type.bytes() * 8;
    even = bits == 8 ? EVEN_BYTES : EVEN_SHORTS;
    ones = even & ~(even << 1);
    signs = type.isUnsigned() ? 0 : (ones | (ones << bits)) << (bits - 1);
  }

  /** This kernel, or {@link FloatMean} for float32; nothing for other types and methods. */
  static Optional<RowKernel> find(VoxelType type, Downsample method) {
    if (method == Downsample.MEAN && type == VoxelType.FLOAT32) {
      return Optional.of(new FloatMean());
    }
    return method == Downsample.MEAN && type.bytes() <= 2
        ? Optional.of(new WordMean(type))
        : Optional.empty();
  }

  @Override
  public int reduce(
      MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
    int words = count * (bits / 8) / 4;
    for (int done = 0; done < words; done += Math.min(RUN_WORDS, words - done)) {
      int run = Math.min(RUN_WORDS, words - done);
      sumRows(in, from + 8L * done, dy, near, run);
      if (dz != 0) {
        sumRows(in, from + 8L * done + dz, dy, far, run);
      }
      divide(near, dz == 0 ? near : far, run, ones, even);
      pack(near, means, run, bits == 8 ? 8 : 0, (int) signs);
      SegmentCopies.store(means, out, to + 4L * done, run);
    }
    return words * 4 / (bits / 8);
  }

  private void sumRows(MemorySegment in, long at, long dy, long[] sums, int run) {
    SegmentCopies.load(in, at, upper, run);
    SegmentCopies.load(in, at + dy, lower, run);
    sumPairs(upper, lower, sums, run, bits, even, signs);
  }

  @CompileEarly
  private static void sumPairs(
      long[] upper, long[] lower, long[] sums, int run, int bits, long even, long signs) {
    for (int i = 0; i < run; i++) {
      long a = upper[i] ^ signs;
      long b = lower[i] ^ signs;
      sums[i] = (a & even) + ((a >>> bits) & even) + (b & even) + ((b >>> bits) & even);
    }
  }

  @CompileEarly
  private static void divide(long[] sums, long[] more, int run, long ones, long even) {
    long threes = 3 * ones;
    for (int i = 0; i < run; i++) {
      long sum = sums[i] + more[i];
      sums[i] = ((sum + threes + ((sum >>> 3) & ones)) >>> 3) & even;
    }
  }

  /** Closes the gaps between the lanes: first those between bytes, if there are any. */
  @CompileEarly
  private static void pack(long[] lanes, int[] packed, int run, int byteGap, int signs) {
    for (int i = 0; i < run; i++) {
      long shorts = (lanes[i] | (lanes[i] >>> byteGap)) & EVEN_SHORTS;
      packed[i] = (int) (shorts | (shorts >>> 16)) ^ signs;
    }
  }
}
