package org.ziggurat.operation.affine.cpu;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.kernel.Spline;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/**
 * The two loops that a cubic spline spends its time in, on the Vector API. Both keep their sums in
 * registers, and add in {@link RowMath}'s order, so they give its bits. Offsets are in bytes.
 */
final class SplineVectors {
  private static final VectorSpecies<Float> WIDE = FloatVector.SPECIES_PREFERRED;
  private static final long WIDE_BYTES = WIDE.vectorByteSize();

  /** The four taps along one axis. */
  private static final VectorSpecies<Float> TAPS = FloatVector.SPECIES_128;

  /** Four vectors are summed side by side, since each addition waits for the one before it. */
  static final int SHORTEST_SUM = 4 * WIDE.length();

  /** Four for each axis. */
  static final int WEIGHTS = 12;

  /** No sum has more rows. */
  static final int MOST_ROWS = 32;

  private static final float[] SPLINE = Spline.coefficients();

  /** The polynomials of an axis that is not interpolated, whose first tap has all the weight. */
  private static final float[] ONE_TAP = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0};

  private SplineVectors() {}

  /** Adds up weighted rows, none of which overlaps the result. */
  @CompileEarly
  static void sum(
      MemorySegment memory, long[] rows, float[] weights, int count, long to, int length) {
    Objects.checkIndex(to, memory.byteSize());
    for (int next = 0; next < length; next += SHORTEST_SUM) {
      long i = (long) Float.BYTES * Math.min(next, length - SHORTEST_SUM);
      FloatVector a = FloatVector.zero(WIDE);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int row = 0; row < count; row++) {
        long at = rows[row] + i;
        FloatVector weight = FloatVector.broadcast(WIDE, weights[row]);
        a = wide(memory, at).mul(weight).add(a);
        b = wide(memory, at + WIDE_BYTES).mul(weight).add(b);
        c = wide(memory, at + 2 * WIDE_BYTES).mul(weight).add(c);
        d = wide(memory, at + 3 * WIDE_BYTES).mul(weight).add(d);
      }
      FloatVector zero = FloatVector.zero(WIDE);
      zero.add(a).intoMemorySegment(memory, to + i, LITTLE_ENDIAN);
      zero.add(b).intoMemorySegment(memory, to + i + WIDE_BYTES, LITTLE_ENDIAN);
      zero.add(c).intoMemorySegment(memory, to + i + 2 * WIDE_BYTES, LITTLE_ENDIAN);
      zero.add(d).intoMemorySegment(memory, to + i + 3 * WIDE_BYTES, LITTLE_ENDIAN);
    }
  }

  private static FloatVector wide(MemorySegment memory, long at) {
    return FloatVector.fromMemorySegment(WIDE, memory, at, LITTLE_ENDIAN);
  }

  /**
   * Interpolates a row that has four taps along x, and along one or both of the other axes. A
   * vector holds the four columns under one voxel.
   *
   * @param lanes scratch, of {@link #WEIGHTS} values for each voxel
   */
  @CompileEarly
  static void sample(MemorySegment memory, RowCursor row, float[] lanes, float[] values) {
    Objects.checkIndex(row.origin, memory.byteSize());
    // The inner axis is y, or z where y has a single tap. Then there is no outer one.
    int outerTaps = Math.min(row.tapsZ, row.tapsY);
    float[] outerSpline = outerTaps == 1 ? ONE_TAP : SPLINE;
    long step = Float.BYTES * (row.tapsY == 1 ? row.planeStride : row.rowStride);
    // Each loop's steps wait on each other, so shorter ones let more voxels overlap.
    for (int i = 0; i < row.length; i++) {
      float z = RowMath.fraction(row.z + i * row.stepZ, row.bits);
      float y = RowMath.fraction(row.y + i * row.stepY, row.bits);
      float x = RowMath.fraction(row.x + i * row.stepX, row.bits);
      weights(SPLINE, row.tapsY == 1 ? z : y).intoArray(lanes, WEIGHTS * i);
      weights(outerSpline, z).intoArray(lanes, WEIGHTS * i + 4);
      weights(SPLINE, x).intoArray(lanes, WEIGHTS * i + 8);
    }
    for (int i = 0; i < row.length; i++) {
      long at =
          Float.BYTES
              * row.indexOf(row.z + i * row.stepZ, row.y + i * row.stepY, row.x + i * row.stepX);
      int own = WEIGHTS * i;
      FloatVector sum = FloatVector.zero(TAPS);
      for (int tap = 0; tap < outerTaps; tap++, at += Float.BYTES * row.planeStride) {
        float outer = lanes[own + 4 + tap];
        sum = taps(memory, at).mul(outer * lanes[own]).add(sum);
        sum = taps(memory, at + step).mul(outer * lanes[own + 1]).add(sum);
        sum = taps(memory, at + 2 * step).mul(outer * lanes[own + 2]).add(sum);
        sum = taps(memory, at + 3 * step).mul(outer * lanes[own + 3]).add(sum);
      }
      FloatVector.fromArray(TAPS, lanes, own + 8).mul(sum).intoArray(lanes, own);
    }
    for (int i = 0, own = 0; i < row.length; i++, own += WEIGHTS) {
      values[i] = lanes[own] + lanes[own + 1] + lanes[own + 2] + lanes[own + 3];
    }
  }

  private static FloatVector taps(MemorySegment memory, long at) {
    return FloatVector.fromMemorySegment(TAPS, memory, at, LITTLE_ENDIAN);
  }

  private static FloatVector weights(float[] spline, float fraction) {
    return FloatVector.fromArray(TAPS, spline, 0)
        .mul(fraction)
        .add(FloatVector.fromArray(TAPS, spline, 4))
        .mul(fraction)
        .add(FloatVector.fromArray(TAPS, spline, 8))
        .mul(fraction)
        .add(FloatVector.fromArray(TAPS, spline, 12));
  }

  /** Gets both loops compiled, and reports whether they came out fast. */
  static boolean warmUp() {
    MemorySegment memory = Arena.ofAuto().allocate(4 * WIDE_BYTES, 64);
    long[] rows = new long[2];
    float[] lanes = new float[MOST_ROWS];
    Affine oblique = new Affine((_, _) -> 0.5);
    RowCursor row =
        new RowCursor(new Sampling(oblique, Coords.ONES, Interpolation.CUBIC, VoxelType.FLOAT32));
    row.length = 1;
    LoopWarmup<Runnable> loops = new LoopWarmup<>((loop, _) -> loop.run());
    return loops.isFast(() -> sum(memory, rows, lanes, rows.length, 0, SHORTEST_SUM))
        && loops.isFast(() -> sample(memory, row, lanes, lanes));
  }
}
