package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.ziggurat.operation.affine.kernel.Sampling;

/** Single precision. Rows pass through small arrays, over which the JIT vectorises plain loops. */
class ArrayRowMath extends RowMath {
  /** Undoes sign extension, for an unsigned type. */
  final int valueMask;

  private final ObliqueSampler obliqueSampler;
  private final float[] sums = new float[RUN];
  private final float[] first = new float[RUN];
  private final float[] second = new float[RUN];
  private final FloatToInteger toInteger;
  private final short[] shorts = new short[RUN];
  private final byte[] bytes = new byte[RUN];

  ArrayRowMath(Sampling sampling, MemorySegment memory) {
    super(sampling, memory);
    obliqueSampler = new ObliqueSampler(memory);
    toInteger = new FloatToInteger(type, RUN);
    valueMask = toInteger.valueMask;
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
    store(sums, to, length);
  }

  @Override
  void narrow(long from, MemorySegment voxels, long to, int length) {
    load(from, sums, length);
    if (type.isFloat()) {
      canonicalise(sums, length);
      MemorySegment.copy(sums, 0, voxels, JAVA_FLOAT_UNALIGNED, to * Float.BYTES, length);
      return;
    }
    toInteger.round(sums, length);
    toInteger.store(0, voxels, to, length);
  }

  @Override
  void sum(long[] starts, double[] weights, int count, long to, int length) {
    Arrays.fill(sums, 0, length, 0);
    for (int row = 0; row < count; row += 2) {
      load(starts[row], first, length);
      load(starts[row + 1], second, length);
      mix(sums, first, (float) weights[row], second, (float) weights[row + 1], length);
    }
    store(sums, to, length);
  }

  @Override
  void sample(RowCursor cursor, long to) {
    obliqueSampler.sample(cursor, sums);
    store(sums, to, cursor.length);
  }

  private void load(long from, float[] row, int length) {
    MemorySegment.copy(memory, JAVA_FLOAT_UNALIGNED, from * Float.BYTES, row, 0, length);
  }

  final void store(float[] row, long to, int length) {
    MemorySegment.copy(row, 0, memory, JAVA_FLOAT_UNALIGNED, to * Float.BYTES, length);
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
}
