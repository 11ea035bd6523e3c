package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.ziggurat.operation.affine.kernel.Spline;

/**
 * {@link Rows#sample} in single precision, quickly. The Vector API cannot gather from memory off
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

  void sample(Line line, float[] values) {
    if (line.tapsZ == 4 || line.tapsY == 4 || line.tapsX == 4) {
      for (int i = 0; i < line.length; i++) {
        values[i] =
            cubic(line, line.z + i * line.stepZ, line.y + i * line.stepY, line.x + i * line.stepX);
      }
    } else if (line.tapsZ * line.tapsY == 4) {
      fourRows(line, values);
    } else if (line.tapsZ * line.tapsY == 2) {
      twoRows(line, values);
    } else {
      oneRow(line, values);
    }
  }

  private void oneRow(Line line, float[] values) {
    long z = line.z;
    long y = line.y;
    long x = line.x;
    for (int i = 0; i < line.length; i++, z += line.stepZ, y += line.stepY, x += line.stepX) {
      long pair = pair(line.indexOf(z, y, x));
      values[i] = alongX(line, x, left(pair), right(pair));
    }
  }

  private void twoRows(Line line, float[] values) {
    boolean inDepth = line.tapsZ == 2;
    long stride = inDepth ? line.planeStride : line.rowStride;
    long z = line.z;
    long y = line.y;
    long x = line.x;
    for (int i = 0; i < line.length; i++, z += line.stepZ, y += line.stepY, x += line.stepX) {
      long first = line.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + stride);
      float wb = Rows.fraction(inDepth ? z : y, line.bits);
      float wa = 1 - wb;
      values[i] = alongX(line, x, wa * left(a) + wb * left(b), wa * right(a) + wb * right(b));
    }
  }

  private void fourRows(Line line, float[] values) {
    long z = line.z;
    long y = line.y;
    long x = line.x;
    for (int i = 0; i < line.length; i++, z += line.stepZ, y += line.stepY, x += line.stepX) {
      long first = line.indexOf(z, y, x);
      long a = pair(first);
      long b = pair(first + line.rowStride);
      long c = pair(first + line.planeStride);
      long d = pair(first + line.planeStride + line.rowStride);
      float deeper = Rows.fraction(z, line.bits);
      float lower = Rows.fraction(y, line.bits);
      float wa = (1 - deeper) * (1 - lower);
      float wb = (1 - deeper) * lower;
      float wc = deeper * (1 - lower);
      float wd = deeper * lower;
      float left = wa * left(a) + wb * left(b) + wc * left(c) + wd * left(d);
      float right = wa * right(a) + wb * right(b) + wc * right(c) + wd * right(d);
      values[i] = alongX(line, x, left, right);
    }
  }

  private static float alongX(Line line, long x, float left, float right) {
    float fraction = Rows.fraction(x, line.bits);
    return line.tapsX == 1 ? left : (1 - fraction) * left + fraction * right;
  }

  private float cubic(Line line, long z, long y, long x) {
    weigh(z, line.bits, line.tapsZ, weightsZ);
    weigh(y, line.bits, line.tapsY, weightsY);
    weigh(x, line.bits, line.tapsX, weightsX);
    long first = line.indexOf(z, y, x);
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int rowBits = line.tapsY / 2;
    for (int row = 0; row < line.tapsZ * line.tapsY; row++) {
      int tapZ = row >> rowBits;
      int tapY = row & (line.tapsY - 1);
      long at = first + tapZ * line.planeStride + tapY * line.rowStride;
      float weight = weightsZ[tapZ] * weightsY[tapY];
      a += weight * get(at);
      b += weight * get(at + 1);
      c += weight * get(at + 2);
      d += weight * get(at + 3);
    }
    return line.tapsX == 1
        ? a
        : weightsX[0] * a + weightsX[1] * b + weightsX[2] * c + weightsX[3] * d;
  }

  private static void weigh(long position, int bits, int taps, float[] weights) {
    if (taps == 1) {
      weights[0] = 1;
      return;
    }
    float t = Rows.fraction(position, bits);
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
