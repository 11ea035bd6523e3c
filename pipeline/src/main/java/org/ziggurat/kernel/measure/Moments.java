package org.ziggurat.kernel.measure;

import org.ziggurat.image.VoxelType;

/**
 * The sum, the sum of squares and the range of some voxels, kept as {@link #words()} numbers in an
 * array. All zeros stand for no voxels. The words depend only on which values were added, and never
 * on their order or grouping.
 */
public abstract sealed class Moments permits IntegerMoments, FloatMoments {
  /** The most voxels that one object may have. */
  public static final long MOST_VOXELS = 1L << 46;

  public static Moments of(VoxelType type) {
    if (type.isFloat()) {
      return new FloatMoments(type);
    }
    return type.bytes() <= 2 ? new ShortMoments(type) : new LongMoments(type);
  }

  public abstract int words();

  /** A scanner for one thread. */
  public abstract IntensityScanner newScanner();

  /** Adds the voxels that another set of words stands for. */
  public abstract void merge(long[] from, int at, long[] into);

  /** The least value, as {@link VoxelType#getBits} would give it. */
  public abstract long minBits(long[] words);

  public abstract long maxBits(long[] words);

  public abstract double sum(long[] words, long count);

  public double mean(long[] words, long count) {
    return sum(words, count) / (double) count;
  }

  /** The population's standard deviation. */
  public abstract double deviation(long[] words, long count);
}
