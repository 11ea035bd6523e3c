package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.ziggurat.operation.affine.kernel.Spline;

/**
 * {@link RowMath#sample} in single precision, quickly. The Vector API cannot gather from memory off
 * the heap, so each voxel loads its own neighbours, two at a time in a {@code long}.
 */
final class ObliqueSampler {
  private static final float[] SPLINE = Spline.coefficients();

  private final MemorySegment memory;
  private final float[] weightsZ = new float[4];
  private final float[] weightsY = new float[4];
  private final float[] weightsX = new float[4];

  ObliqueSampler(MemorySegment memory) {
    this.memory = memory;
  }

  void sample(RowCursor cursor, float[] values) {
    if (cursor.tapsZ == 4 || cursor.tapsY == 4 || cursor.tapsX == 4) {
      for (int i = 0; i < cursor.length; i++) {
        values[i] =
            cubic(
                cursor,
                cursor.z + i * cursor.stepZ,
                cursor.y + i * cursor.stepY,
                cursor.x + i * cursor.stepX);
      }
    } else if (cursor.tapsZ * cursor.tapsY == 4) {
      fourRows(cursor, values);
    } else if (cursor.tapsZ * cursor.tapsY == 2) {
      twoRows(cursor, values);
    } else {
      oneRow(cursor, values);
    }
  }

  private void oneRow(RowCursor cursor, float[] values) {
    long z = cursor.z;
    long y = cursor.y;
    long x = cursor.x;
    for (int i = 0;
        i < cursor.length;
        i++, z += cursor.stepZ, y += cursor.stepY, x += cursor.stepX) {
      long pair = pair(cursor.indexOf(z, y, x));
      values[i] = alongX(cursor, x, left(pair), right(pair));
    }
  }

  private void twoRows(RowCursor cursor, float[] values) {
    boolean inDepth = cursor.tapsZ == 2;
    long stride = inDepth ? cursor.planeStride : cursor.rowStride;
    long z = cursor.z;
    long y = cursor.y;
    long x = cursor.x;
    for (int i = 0;
        i < cursor.length;
        i++, z += cursor.stepZ, y += cursor.stepY, x += cursor.stepX) {
      long first = cursor.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + stride);
      float wb = RowMath.fraction(inDepth ? z : y, cursor.bits);
      float wa = 1 - wb;
      values[i] = alongX(cursor, x, wa * left(a) + wb * left(b), wa * right(a) + wb * right(b));
    }
  }

  private void fourRows(RowCursor cursor, float[] values) {
    long z = cursor.z;
    long y = cursor.y;
    long x = cursor.x;
    for (int i = 0;
        i < cursor.length;
        i++, z += cursor.stepZ, y += cursor.stepY, x += cursor.stepX) {
      long first = cursor.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + cursor.rowStride);
      long c = pair(first + cursor.planeStride);
      long d = pair(first + cursor.planeStride + cursor.rowStride);
      float deeper = RowMath.fraction(z, cursor.bits);
      float lower = RowMath.fraction(y, cursor.bits);
      float wa = (1 - deeper) * (1 - lower);
      float wb = (1 - deeper) * lower;
      float wc = deeper * (1 - lower);
      float wd = deeper * lower;
      float left = wa * left(a) + wb * left(b) + wc * left(c) + wd * left(d);
      float right = wa * right(a) + wb * right(b) + wc * right(c) + wd * right(d);
      values[i] = alongX(cursor, x, left, right);
    }
  }

  private static float alongX(RowCursor cursor, long x, float left, float right) {
    float fraction = RowMath.fraction(x, cursor.bits);
    return cursor.tapsX == 1 ? left : (1 - fraction) * left + fraction * right;
  }

  private float cubic(RowCursor cursor, long z, long y, long x) {
    weigh(z, cursor.bits, cursor.tapsZ, weightsZ);
    weigh(y, cursor.bits, cursor.tapsY, weightsY);
    weigh(x, cursor.bits, cursor.tapsX, weightsX);
    long first = cursor.indexOf(z, y, x);
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int rowBits = cursor.tapsY / 2;
    for (int row = 0; row < cursor.tapsZ * cursor.tapsY; row++) {
      int tapZ = row >> rowBits;
      int tapY = row & (cursor.tapsY - 1);
      long at = first + tapZ * cursor.planeStride + tapY * cursor.rowStride;
      float weight = weightsZ[tapZ] * weightsY[tapY];
      a += weight * get(at);
      b += weight * get(at + 1);
      c += weight * get(at + 2);
      d += weight * get(at + 3);
    }
    return cursor.tapsX == 1
        ? a
        : weightsX[0] * a + weightsX[1] * b + weightsX[2] * c + weightsX[3] * d;
  }

  private static void weigh(long position, int bits, int taps, float[] weights) {
    if (taps == 1) {
      weights[0] = 1;
      return;
    }
    float t = RowMath.fraction(position, bits);
    for (int tap = 0; tap < 4; tap++) {
      weights[tap] =
          ((SPLINE[tap] * t + SPLINE[4 + tap]) * t + SPLINE[8 + tap]) * t + SPLINE[12 + tap];
    }
  }

  private float get(long index) {
    return memory.get(JAVA_FLOAT_UNALIGNED, index * Float.BYTES);
  }

  private long pair(long index) {
    return memory.get(JAVA_LONG_UNALIGNED, index * Float.BYTES);
  }

  private static float left(long pair) {
    return Float.intBitsToFloat((int) pair);
  }

  private static float right(long pair) {
    return Float.intBitsToFloat((int) (pair >>> 32));
  }
}
