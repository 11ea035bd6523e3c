package org.ziggurat.transform.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.ziggurat.transform.kernel.Sampling;

/** Single precision. Rows pass through small arrays, over which the JIT vectorises plain loops. */
class LoopRows extends Rows {
  /** Adding this rounds a small float to a whole number, which its low bits then hold. */
  static final float ROUNDER = 0x1.8p23f;

  static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

  private static final ValueLayout.OfShort SHORT = JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  /** Undoes the sign's extension, for an unsigned type. */
  final int valueMask;

  private final Obliques obliques;
  private final float[] sums = new float[RUN];
  private final float[] first = new float[RUN];
  private final float[] second = new float[RUN];
  private final int[] wholes = new int[RUN];
  private final short[] shorts = new short[RUN];
  private final byte[] bytes = new byte[RUN];

  LoopRows(Sampling sampling, MemorySegment memory) {
    super(sampling, memory);
    obliques = new Obliques(memory);
    valueMask = type.isUnsigned() ? (int) most : -1;
  }

  @Override
  void widen(MemorySegment voxels, long from, long to, int length) {
    if (type.isFloat()) {
      MemorySegment.copy(
          voxels, from * Float.BYTES, memory, to * Float.BYTES, (long) length * Float.BYTES);
      return;
    }
    if (type.bytes() == 2) {
      MemorySegment.copy(voxels, SHORT, from * 2, shorts, 0, length);
      toFloats(shorts, valueMask, sums, length);
    } else {
      MemorySegment.copy(voxels, JAVA_BYTE, from, bytes, 0, length);
      toFloats(bytes, valueMask, sums, length);
    }
    store(to, length);
  }

  @Override
  void narrow(long from, MemorySegment voxels, long to, int length) {
    load(from, sums, length);
    if (type.isFloat()) {
      canonicalise(sums, length);
      MemorySegment.copy(sums, 0, voxels, JAVA_FLOAT_UNALIGNED, to * Float.BYTES, length);
      return;
    }
    round(sums, ROUNDER_BITS + (int) least, ROUNDER_BITS + (int) most, wholes, length);
    if (type.bytes() == 2) {
      truncate(wholes, shorts, length);
      MemorySegment.copy(shorts, 0, voxels, SHORT, to * 2, length);
    } else {
      truncate(wholes, bytes, length);
      MemorySegment.copy(bytes, 0, voxels, JAVA_BYTE, to, length);
    }
  }

  @Override
  void sum(long[] starts, double[] weights, int count, long to, int length) {
    Arrays.fill(sums, 0, length, 0);
    for (int row = 0; row < count; row += 2) {
      load(starts[row], first, length);
      load(starts[row + 1], second, length);
      mix(sums, first, (float) weights[row], second, (float) weights[row + 1], length);
    }
    store(to, length);
  }

  @Override
  void sample(Line line, long to) {
    obliques.sample(line, sums);
    store(to, line.length);
  }

  private void load(long from, float[] row, int length) {
    MemorySegment.copy(memory, JAVA_FLOAT_UNALIGNED, from * Float.BYTES, row, 0, length);
  }

  private void store(long to, int length) {
    MemorySegment.copy(sums, 0, memory, JAVA_FLOAT_UNALIGNED, to * Float.BYTES, length);
  }

  private static void mix(
      float[] sums, float[] a, float weightA, float[] b, float weightB, int length) {
    for (int i = 0; i < length; i++) {
      sums[i] = sums[i] + weightA * a[i] + weightB * b[i];
    }
  }

  private static void toFloats(short[] from, int mask, float[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (float) (from[i] & mask);
    }
  }

  private static void toFloats(byte[] from, int mask, float[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (float) (from[i] & mask);
    }
  }

  private static void canonicalise(float[] values, int length) {
    for (int i = 0; i < length; i++) {
      values[i] = Float.isNaN(values[i]) ? Float.NaN : values[i] + 0f;
    }
  }

  private static void round(float[] from, int lowest, int highest, int[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = Math.min(Math.max(Float.floatToRawIntBits(from[i] + ROUNDER), lowest), highest);
    }
  }

  private static void truncate(int[] from, short[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (short) from[i];
    }
  }

  private static void truncate(int[] from, byte[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (byte) from[i];
    }
  }
}
