package org.ziggurat.kernel.measure;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.ziggurat.image.VoxelType;

/**
 * Moments of 32-bit and 64-bit integers: two words of the sum and three of the sum of squares, low
 * words first; the complement of the least value; and the greatest.
 */
final class LongMoments extends IntegerMoments {
  private static final int SQUARES = 2;
  private static final int MIN = 5;
  private static final int MAX = 6;

  LongMoments(VoxelType type) {
    super(type);
  }

  @Override
  public int words() {
    return 7;
  }

  @Override
  public IntensityScanner newScanner() {
    int size = type.bytes();
    return new ByteScanner(words(), size) {
      @Override
      void add(int count, long[] into, int at) {
        long bits = -1L >>> (64 - 8 * size);
        for (int i = 0; i < count; i++) {
          long value = (ByteArrays.getLong(batch, i * size) & bits) ^ bias;
          into[at + 1] += addWord(into, at, value);
          long carry = addWord(into, at + SQUARES, value * value);
          // The high word of a square is below 2^64 - 1, so the carry cannot wrap it.
          long high = Math.unsignedMultiplyHigh(value, value) + carry;
          into[at + SQUARES + 2] += addWord(into, at + SQUARES + 1, high);
          into[at + MIN] = unsignedMax(into[at + MIN], ~value);
          into[at + MAX] = unsignedMax(into[at + MAX], value);
        }
      }
    };
  }

  /** Returns the carry. */
  private static long addWord(long[] words, int at, long value) {
    long before = words[at];
    long after = before + value;
    words[at] = after;
    return ((before & value) | ((before | value) & ~after)) >>> 63;
  }

  static long unsignedMax(long a, long b) {
    return Math.max(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
  }

  @Override
  public void merge(long[] from, int at, long[] into) {
    long carry = 0;
    // No sum is large enough for a carry to leave its words and reach those of the squares.
    for (int word = 0; word < MIN; word++) {
      carry = addWord(into, word, carry) + addWord(into, word, from[at + word]);
    }
    into[MIN] = unsignedMax(into[MIN], from[at + MIN]);
    into[MAX] = unsignedMax(into[MAX], from[at + MAX]);
  }

  @Override
  public long minBits(long[] words) {
    return ~words[MIN] - bias;
  }

  @Override
  public long maxBits(long[] words) {
    return words[MAX] - bias;
  }

  private BigInteger exactSum(long[] words, long count) {
    BigInteger added = BigInteger.valueOf(bias).abs().multiply(BigInteger.valueOf(count));
    return unsigned(words, 0, SQUARES).subtract(added);
  }

  @Override
  public boolean sumFitsLong(long[] words, long count) {
    long borrow = Long.compareUnsigned(words[0], bias * count) < 0 ? 1 : 0;
    long high = words[1] - Math.unsignedMultiplyHigh(bias, count) - borrow;
    return high == longSum(words, count) >> 63;
  }

  @Override
  public double sum(long[] words, long count) {
    return sumFitsLong(words, count)
        ? (double) longSum(words, count)
        : exactSum(words, count).doubleValue();
  }

  @Override
  public double deviation(long[] words, long count) {
    BigInteger spread =
        unsigned(words, SQUARES, MIN)
            .multiply(BigInteger.valueOf(count))
            .subtract(unsigned(words, 0, SQUARES).pow(2));
    return Math.sqrt(spread.doubleValue()) / (double) count;
  }

  private static BigInteger unsigned(long[] words, int from, int to) {
    ByteBuffer bytes = ByteBuffer.allocate((to - from) * Long.BYTES);
    for (int word = to - 1; word >= from; word--) {
      bytes.putLong(words[word]);
    }
    return new BigInteger(1, bytes.array());
  }
}
