package org.ziggurat.codec.jpeg;

import java.util.Arrays;
import org.ziggurat.codec.decode.DecodeException;

/**
 * What JPEG-LS learns of a picture as it goes, and the decoding of single samples with it (T.87,
 * annex A). Of a sample's neighbours, a is to its left, b above, c above left and d above right.
 */
final class LsContexts {
  /** Two more follow these, for samples that end a run: where a and b differ, and where not. */
  private static final int REGULAR = 365;

  private final ScanBits bits;
  private final LsPresets presets;
  private final int near;
  private final int step;
  private final int range;
  private final int errorBits;
  private final int longestCode;

  /** The class, from -4 to 4, of each gradient, with that of 0 at the third threshold's index. */
  private final byte[] classes;

  // The standard's A, B, C, N and Nn.
  private final long[] magnitudes = new long[REGULAR + 2];
  private final int[] biases = new int[REGULAR];
  private final int[] corrections = new int[REGULAR];
  private final int[] counts = new int[REGULAR + 2];
  private final int[] negatives = new int[2];

  LsContexts(ScanBits bits, LsPresets presets, int near) {
    this.bits = bits;
    this.presets = presets;
    this.near = near;
    step = 2 * near + 1;
    range = (presets.largest() + 2 * near) / step + 1;
    errorBits = bitLength(range - 1);
    int sampleBits = Math.max(2, bitLength(presets.largest()));
    longestCode = 2 * (sampleBits + Math.max(8, sampleBits));
    classes = new byte[2 * presets.third() + 1];
    for (int size = near + 1; size <= presets.third(); size++) {
      int level =
          size < presets.first() ? 1 : size < presets.second() ? 2 : size < presets.third() ? 3 : 4;
      classes[presets.third() + size] = (byte) level;
      classes[presets.third() - size] = (byte) -level;
    }
    Arrays.fill(magnitudes, Math.max(2, (range + 32) / 64));
    Arrays.fill(counts, 1);
  }

  /** A sample's context: negative for the mirror image of another, and 0 where all is flat. */
  int of(int a, int b, int c, int d) {
    return (classOf(d - b) * 9 + classOf(b - c)) * 9 + classOf(c - a);
  }

  private int classOf(int gradient) {
    return classes[Math.min(Math.max(gradient + presets.third(), 0), classes.length - 1)];
  }

  /** Decodes a sample that is in no run. */
  int regular(int context, int a, int b, int c) throws DecodeException {
    int sign = (context >> 31) | 1;
    int q = context * sign;
    int median = Math.max(Math.min(a, b), Math.min(Math.max(a, b), a + b - c));
    int prediction = clamp(median + sign * corrections[q]);
    int count = counts[q];
    int k = golombParameter(count, magnitudes[q]);
    int code = golomb(k, longestCode);
    int error = (code >> 1) ^ -(code & 1);
    if ((k | near) == 0 && 2 * biases[q] <= -count) {
      error = ~error;
    }
    int bias = biases[q] + error * step;
    magnitudes[q] += Math.abs(error);
    if (count == presets.reset()) {
      magnitudes[q] >>= 1;
      bias >>= 1;
      count >>= 1;
    }
    counts[q] = ++count;
    if (bias <= -count) {
      bias = Math.max(bias + count, 1 - count);
      corrections[q] = Math.max(corrections[q] - 1, Byte.MIN_VALUE);
    } else if (bias > 0) {
      bias = Math.min(bias - count, 0);
      corrections[q] = Math.min(corrections[q] + 1, Byte.MAX_VALUE);
    }
    biases[q] = bias;
    return reconstruct(prediction, sign * error);
  }

  /**
   * Decodes the sample that ends a run.
   *
   * @param isAlone false if the run was of several components, so that this one may equal a
   * @param runBits how many bits the rest of the run's length took
   */
  int afterRun(int a, int b, boolean isAlone, int runBits) throws DecodeException {
    int type = isAlone && Math.abs(a - b) <= near ? 1 : 0;
    int q = REGULAR + type;
    int k = golombParameter(counts[q], magnitudes[q] + (long) type * (counts[q] >> 1));
    int code = golomb(k, longestCode - runBits - 1);
    boolean isOdd = ((code + type) & 1) == 1;
    int size = (code + type + 1) >> 1;
    int error = isOdd == (k != 0 || 2 * negatives[type] >= counts[q]) ? -size : size;
    negatives[type] += error < 0 ? 1 : 0;
    magnitudes[q] += (code + 1 - type) >> 1;
    if (counts[q] == presets.reset()) {
      magnitudes[q] >>= 1;
      counts[q] >>= 1;
      negatives[type] >>= 1;
    }
    counts[q]++;
    return type == 1 ? reconstruct(a, error) : reconstruct(b, a > b ? -error : error);
  }

  /** The least k for which count times 2^k reaches the magnitude. */
  private static int golombParameter(long count, long magnitude) {
    int k = Math.max(0, Long.numberOfLeadingZeros(count) - Long.numberOfLeadingZeros(magnitude));
    return count << k < magnitude ? k + 1 : k;
  }

  /** A number's high part in unary, and then k bits; or, after too many zeros, all of it. */
  private int golomb(int k, int limit) throws DecodeException {
    int escape = limit - errorBits - 1;
    int zeros = Integer.numberOfLeadingZeros(bits.peek());
    if (zeros == 32) {
      bits.skip(32);
      int more = Integer.numberOfLeadingZeros(bits.peek());
      bits.skip(Math.min(more + 1, 32));
      zeros += more;
    } else {
      bits.skip(zeros + 1);
    }
    int code = zeros < escape ? zeros << k | bits.read(k) : bits.read(errorBits) + 1;
    if (zeros > escape || code > 2 * range) {
      bits.requireWithinScan();
      throw JpegMarkers.corrupt();
    }
    return code;
  }

  private int reconstruct(int prediction, int error) {
    int value = prediction + error * step;
    if (value < -near) {
      value += range * step;
    } else if (value > presets.largest() + near) {
      value -= range * step;
    }
    return clamp(value);
  }

  private int clamp(int value) {
    return Math.min(Math.max(value, 0), presets.largest());
  }

  private static int bitLength(int value) {
    return 32 - Integer.numberOfLeadingZeros(value);
  }
}
