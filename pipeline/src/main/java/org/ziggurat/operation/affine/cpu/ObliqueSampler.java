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

  void sample(RowCursor row, float[] values) {
    if (row.tapsZ == 4 || row.tapsY == 4 || row.tapsX == 4) {
      for (int i = 0; i < row.length; i++) {
        values[i] = cubic(row, row.z + i * row.stepZ, row.y + i * row.stepY, row.x + i * row.stepX);
      }
    } else if (row.tapsZ * row.tapsY == 4) {
      fourRows(row, values);
    } else if (row.tapsZ * row.tapsY == 2) {
      twoRows(row, values);
    } else {
      oneRow(row, values);
    }
  }

  private void oneRow(RowCursor row, float[] values) {
    long z = row.z;
    long y = row.y;
    long x = row.x;
    for (int i = 0; i < row.length; i++, z += row.stepZ, y += row.stepY, x += row.stepX) {
      long pair = pair(row.indexOf(z, y, x));
      values[i] = alongX(row, x, left(pair), right(pair));
    }
  }

  private void twoRows(RowCursor row, float[] values) {
    boolean inDepth = row.tapsZ == 2;
    long stride = inDepth ? row.planeStride : row.rowStride;
    long z = row.z;
    long y = row.y;
    long x = row.x;
    for (int i = 0; i < row.length; i++, z += row.stepZ, y += row.stepY, x += row.stepX) {
      long first = row.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + stride);
      float wb = RowMath.fraction(inDepth ? z : y, row.bits);
      float wa = 1 - wb;
      values[i] = alongX(row, x, wa * left(a) + wb * left(b), wa * right(a) + wb * right(b));
    }
  }

  private void fourRows(RowCursor row, float[] values) {
    long z = row.z;
    long y = row.y;
    long x = row.x;
    for (int i = 0; i < row.length; i++, z += row.stepZ, y += row.stepY, x += row.stepX) {
      long first = row.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + row.rowStride);
      long c = pair(first + row.planeStride);
      long d = pair(first + row.planeStride + row.rowStride);
      float deeper = RowMath.fraction(z, row.bits);
      float lower = RowMath.fraction(y, row.bits);
      float wa = (1 - deeper) * (1 - lower);
      float wb = (1 - deeper) * lower;
      float wc = deeper * (1 - lower);
      float wd = deeper * lower;
      float left = wa * left(a) + wb * left(b) + wc * left(c) + wd * left(d);
      float right = wa * right(a) + wb * right(b) + wc * right(c) + wd * right(d);
      values[i] = alongX(row, x, left, right);
    }
  }

  private static float alongX(RowCursor row, long x, float left, float right) {
    float fraction = RowMath.fraction(x, row.bits);
    return row.tapsX == 1 ? left : (1 - fraction) * left + fraction * right;
  }

  private float cubic(RowCursor row, long z, long y, long x) {
    weigh(z, row.bits, row.tapsZ, weightsZ);
    weigh(y, row.bits, row.tapsY, weightsY);
    weigh(x, row.bits, row.tapsX, weightsX);
    long first = row.indexOf(z, y, x);
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int rowBits = row.tapsY / 2;
    for (int tapRow = 0; tapRow < row.tapsZ * row.tapsY; tapRow++) {
      int tapZ = tapRow >> rowBits;
      int tapY = tapRow & (row.tapsY - 1);
      long at = first + tapZ * row.planeStride + tapY * row.rowStride;
      float weight = weightsZ[tapZ] * weightsY[tapY];
      a += weight * get(at);
      b += weight * get(at + 1);
      c += weight * get(at + 2);
      d += weight * get(at + 3);
    }
    return row.tapsX == 1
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
