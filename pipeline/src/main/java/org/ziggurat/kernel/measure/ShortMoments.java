package org.ziggurat.kernel.measure;

import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * Moments of 8-bit and 16-bit integers, in three words: the sum; the low 64 bits of the sum of
 * squares; and that sum's high 32 bits, above the complement of the least value and the greatest.
 */
final class ShortMoments extends IntegerMoments {
  private static final int MOST = 0xFFFF;

  ShortMoments(VoxelType type) {
    super(type);
  }

  @Override
  public int words() {
    return 3;
  }

  @Override
  public IntensityScanner newScanner() {
    if (type.bytes() == 1) {
      return new Bytes((int) bias);
    }
    return VectorSwitch.isReached() && VectorShortScanner.isFast()
        ? new VectorShortScanner((int) bias)
        : new Shorts((int) bias);
  }

  private static final class Bytes extends ByteScanner {
    private final int flip;

    Bytes(int flip) {
      super(3, 1);
      this.flip = flip;
    }

    @Override
    void add(int count, long[] into, int at) {
      int sum = 0;
      int squares = 0;
      int min = MOST;
      int max = 0;
      for (int i = 0; i < count; i++) {
        int value = (batch[i] & 0xFF) ^ flip;
        sum += value;
        squares += value * value;
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      include(sum, squares, (long) (MOST - min) << 16 | max, into, at);
    }
  }

  static class Shorts extends IntensityScanner {
    final short[] band = new short[BAND_ROOM];
    final int flip;
    private final short[] batch = new short[BATCH_ROOM];

    Shorts(int flip) {
      super(3);
      this.flip = flip;
    }

    @Override
    void load(MemorySegment voxels, int start, int count) {
      MemorySegment.copy(voxels, SHORT, 2L * start, band, 0, count);
    }

    @Override
    void gather(int start, int to, int count) {
      System.arraycopy(band, start, batch, to, count);
    }

    @Override
    void add(int count, long[] into, int at) {
      int sum = 0;
      long squares = 0;
      int min = MOST;
      int max = 0;
      for (int i = 0; i < count; i++) {
        int value = (batch[i] & MOST) ^ flip;
        sum += value;
        squares += (long) value * value;
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      include(sum, squares, (long) (MOST - min) << 16 | max, into, at);
    }
  }

  @Override
  public void merge(long[] from, int at, long[] into) {
    include(from[at], from[at + 1], from[at + 2], into, 0);
  }

  static void include(long sum, long squares, long rest, long[] into, int at) {
    into[at] += sum;
    into[at + 1] += squares;
    long carry = Long.compareUnsigned(into[at + 1], squares) < 0 ? 1 : 0;
    long own = into[at + 2];
    into[at + 2] =
        ((own >>> 32) + (rest >>> 32) + carry) << 32
            | (long) Math.max((int) own >>> 16, (int) rest >>> 16) << 16
            | Math.max((int) own & MOST, (int) rest & MOST);
  }

  @Override
  public long minBits(long[] words) {
    return MOST - (words[2] >>> 16 & MOST) - bias;
  }

  @Override
  public long maxBits(long[] words) {
    return (words[2] & MOST) - bias;
  }

  @Override
  public boolean sumFitsLong(long[] words, long count) {
    return true;
  }

  @Override
  public double sum(long[] words, long count) {
    return (double) longSum(words, count);
  }

  /** The count times the sum of squares, less the square of the sum, is exact in 128 bits. */
  @Override
  public double deviation(long[] words, long count) {
    long scaledLow = count * words[1];
    long squaredLow = words[0] * words[0];
    long high =
        Math.unsignedMultiplyHigh(count, words[1])
            + count * (words[2] >>> 32)
            - Math.multiplyHigh(words[0], words[0])
            - (Long.compareUnsigned(scaledLow, squaredLow) < 0 ? 1 : 0);
    double spread = (double) high * 0x1p64 + VoxelType.UINT64.toDouble(scaledLow - squaredLow);
    return Math.sqrt(spread) / (double) count;
  }
}
