package org.ziggurat.kernel.measure;

import org.ziggurat.image.VoxelType;

/**
 * Exact moments of integers. Signed ones are kept with their top bit flipped, which makes them
 * unsigned and leaves their order and their spread alone.
 */
public abstract sealed class IntegerMoments extends Moments permits ShortMoments, LongMoments {
  final VoxelType type;

  /** What flipping the top bit adds to a value, as an unsigned number. */
  final long bias;

  IntegerMoments(VoxelType type) {
    this.type = type;
    bias = type.isUnsigned() ? 0 : 1L << (8 * type.bytes() - 1);
  }

  /** Whether a sum of this type's values can fail {@link #sumFitsLong}. */
  public boolean mayExceedLong() {
    return type.bytes() > 2;
  }

  /** Whether {@link #longSum} is the whole sum. */
  public abstract boolean sumFitsLong(long[] words, long count);

  /** The sum's low 64 bits. */
  public long longSum(long[] words, long count) {
    return words[0] - bias * count;
  }
}
