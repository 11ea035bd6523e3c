package org.ziggurat.kernel.measure;

import java.math.BigInteger;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelType;

/**
 * Moments of floating-point values that do not depend on the order of adding.
 *
 * <p>Each value is written in signed digits of base 2^24, whose places are fixed powers of two, and
 * each place is summed in an integer of its own, with no carry. Only the places from the greatest
 * value's downwards are kept, and a place is always dropped whole, so every order leaves the same
 * integers. At least 71 bits below the greatest value count. This is Demmel and Nguyen's binning.
 *
 * <p>The words are the top place; the keys of the negated least value and of the greatest; the
 * sum's digits; and the digits of the sum of squares, whose top place is twice the sum's plus one.
 */
final class FloatMoments extends Moments {
  private static final int BITS = 24;
  private static final double BASE = 1 << BITS;

  /** Below the place of any double, so that zero words stand for no values. */
  private static final int LOWEST_PLACE = -44;

  /** A voxel adds at most 2^24 to a place. */
  private static final long MOST_FLOAT_VOXELS = 1L << (63 - BITS);

  private static final int MIN = 1;
  private static final int MAX = 2;
  private static final int SUM = 3;
  private static final int SUM_DIGITS = 4;
  private static final int SQUARES = SUM + SUM_DIGITS;

  private final boolean isDouble;

  /** Enough for the exact square of the greatest value. */
  private final int squareDigits;

  FloatMoments(VoxelType type) {
    isDouble = type == VoxelType.FLOAT64;
    squareDigits = isDouble ? 7 : 5;
  }

  @Override
  public int words() {
    return SQUARES + squareDigits;
  }

  @Override
  public IntensityScanner newScanner() {
    return new ByteScanner(words(), isDouble ? Double.BYTES : Float.BYTES) {
      private final double[] finite = new double[BATCH];

      @Override
      void add(int count, long[] into, int at) {
        includeRange(batch, count, finite, into, at);
        includeDigits(finite, count, into, at);
      }
    };
  }

  /** Also raises the top place, and leaves the values in {@code finite}, with 0 for any other. */
  private void includeRange(byte[] bytes, int count, double[] finite, long[] into, int at) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    int exponent = Double.MIN_EXPONENT - 1;
    for (int i = 0; i < count; i++) {
      double value =
          isDouble
              ? Double.longBitsToDouble(ByteArrays.getLong(bytes, i * Double.BYTES))
              : Float.intBitsToFloat(ByteArrays.getInt(bytes, i * Float.BYTES));
      min = Math.min(min, value);
      max = Math.max(max, value);
      finite[i] = Double.isFinite(value) ? value : 0;
      exponent = Math.max(exponent, Math.getExponent(finite[i]));
    }
    // NaN has the greatest key, so it wins at both ends.
    into[at + MIN] = LongMoments.unsignedMax(into[at + MIN], keyOf(-min));
    into[at + MAX] = LongMoments.unsignedMax(into[at + MAX], keyOf(max));
    raise(into, at, Math.floorDiv(exponent + 1, BITS) - LOWEST_PLACE);
  }

  private void includeDigits(double[] values, int count, long[] into, int at) {
    // The whole factor could overflow, so it is applied in halves.
    double half = Math.scalb(1.0, -BITS / 2 * topPlace(into, at));
    for (int i = 0; i < count; i++) {
      double value = values[i] * half * half;
      double square = value * value;
      deposit(value, into, at + SUM, SUM_DIGITS);
      deposit(square / BASE, into, at + SQUARES, squareDigits);
      if (isDouble) {
        deposit(Math.fma(value, value, -square) / BASE, into, at + SQUARES, squareDigits);
      }
    }
  }

  /** Adds the digits of a value, which is in units of the top place. */
  private static void deposit(double value, long[] into, int at, int digits) {
    double rest = value;
    for (int place = 0; place < digits; place++) {
      double digit = Math.rint(rest);
      into[at + place] += (int) digit;
      rest = (rest - digit) * BASE;
    }
  }

  private static int topPlace(long[] words, int at) {
    return (int) words[at] + LOWEST_PLACE;
  }

  private void raise(long[] words, int at, long top) {
    int places = (int) (top - words[at]);
    if (places > 0) {
      words[at] = top;
      shift(words, at + SUM, SUM_DIGITS, places);
      shift(words, at + SQUARES, squareDigits, 2 * places);
    }
  }

  private static void shift(long[] words, int at, int digits, int places) {
    for (int place = digits - 1; place >= 0; place--) {
      words[at + place] = place < places ? 0 : words[at + place - places];
    }
  }

  @Override
  public void merge(long[] from, int at, long[] into) {
    raise(into, 0, from[at]);
    int places = (int) (into[0] - from[at]);
    for (int place = places; place < SUM_DIGITS; place++) {
      into[SUM + place] += from[at + SUM + place - places];
    }
    for (int place = 2 * places; place < squareDigits; place++) {
      into[SQUARES + place] += from[at + SQUARES + place - 2 * places];
    }
    into[MIN] = LongMoments.unsignedMax(into[MIN], from[at + MIN]);
    into[MAX] = LongMoments.unsignedMax(into[MAX], from[at + MAX]);
  }

  /** Rises with the value, as an unsigned number. */
  private static long keyOf(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }

  private static double valueOf(long key) {
    return Double.longBitsToDouble(key < 0 ? key ^ Long.MIN_VALUE : ~key);
  }

  private long bitsOf(double value) {
    return isDouble ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value);
  }

  @Override
  public long minBits(long[] words) {
    return bitsOf(-valueOf(words[MIN]));
  }

  @Override
  public long maxBits(long[] words) {
    return bitsOf(valueOf(words[MAX]));
  }

  private static boolean isFinite(long[] words) {
    return Double.isFinite(valueOf(words[MIN])) && Double.isFinite(valueOf(words[MAX]));
  }

  @Override
  public double sum(long[] words, long count) {
    return sumOver(words, count, 1);
  }

  @Override
  public double mean(long[] words, long count) {
    return sumOver(words, count, (double) count);
  }

  private static double sumOver(long[] words, long count, double divisor) {
    if (count >= MOST_FLOAT_VOXELS) {
      throw new ZigguratException(
          "An object has " + count + " voxels, too many to sum as floats; measure it in parts.");
    }
    if (!isFinite(words)) {
      double both = valueOf(words[MAX]) - valueOf(words[MIN]);
      return Double.isNaN(both) ? Double.NaN : both; // Processors differ in the bits of a new NaN.
    }
    return Math.scalb(integer(words, SUM, SUM_DIGITS).doubleValue() / divisor, unitOf(words));
  }

  @Override
  public double deviation(long[] words, long count) {
    if (!isFinite(words)) {
      return Double.NaN;
    }
    BigInteger spread =
        integer(words, SQUARES, squareDigits)
            .shiftLeft(BITS * (2 * SUM_DIGITS - squareDigits))
            .multiply(BigInteger.valueOf(count))
            .subtract(integer(words, SUM, SUM_DIGITS).pow(2));
    return Math.scalb(Math.sqrt(Math.max(0, spread.doubleValue())) / (double) count, unitOf(words));
  }

  /** The power of two that the sum's last digit stands for. */
  private static int unitOf(long[] words) {
    return BITS * (topPlace(words, 0) - SUM_DIGITS + 1);
  }

  private static BigInteger integer(long[] words, int at, int digits) {
    BigInteger value = BigInteger.ZERO;
    for (int place = 0; place < digits; place++) {
      value = value.shiftLeft(BITS).add(BigInteger.valueOf(words[at + place]));
    }
    return value;
  }
}
