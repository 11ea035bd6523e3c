package org.ziggurat.operation.affine.cpu;

import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * A plain deskew of 8- or 16-bit voxels, with the same results as {@link Interpolator}. Each output
 * row is a blend of two runs of the source, which go through the JIT's vectorised loops as they are
 * stored, several voxels to an {@code int}. A blend of two values needs no clamping.
 */
final class RowBlender implements TileKernel {
  private final Sampling sampling;
  private final VoxelType type;
  private final RowCursor cursor;
  private final int[] near = new int[RowMath.RUN / 2];
  private final int[] far = new int[RowMath.RUN / 2];
  private final int[] blended = new int[RowMath.RUN / 2];

  RowBlender(Sampling sampling) {
    this.sampling = sampling;
    type = sampling.type();
    cursor = new RowCursor(sampling);
  }

  static boolean applies(Sampling sampling) {
    return sampling.direction() == Sampling.Direction.SHEAR
        && sampling.taps(Z) * sampling.taps(Y) * sampling.taps(X) == 2
        && sampling.type().bytes() <= 2;
  }

  @Override
  public void compute(Block footprint, Box tile, Block into) {
    cursor.setFootprint(0, footprint.box().shape());
    cursor.forEachRow(tile, into, (voxels, at) -> blendRow(footprint.voxels(), voxels, at));
  }

  private void blendRow(MemorySegment source, MemorySegment voxels, long at) {
    long position = cursor.tapsX == 2 ? cursor.x : cursor.tapsY == 2 ? cursor.y : cursor.z;
    long apart = cursor.tapsX == 2 ? 1 : cursor.tapsY == 2 ? cursor.rowStride : cursor.planeStride;
    float weight = RowMath.fraction(position, sampling.bits());
    long first = cursor.indexOf(cursor.z, cursor.y, cursor.x);
    int bytes = type.bytes();
    int words = cursor.length * bytes / 4;
    SegmentCopies.load(source, first * bytes, near, words);
    SegmentCopies.load(source, (first + apart) * bytes, far, words);
    Arrays.fill(blended, 0, words, 0);
    for (int up = 0; up < 32; up += 8 * bytes) {
      blendLane(weight, up, words);
    }
    SegmentCopies.store(blended, voxels, at * bytes, words);
    for (int i = words * 4 / bytes; i < cursor.length; i++) {
      float a = (float) type.getBits(source, first + i);
      float b = (float) type.getBits(source, first + apart + i);
      type.setBits(voxels, at + i, blend(a, b, weight));
    }
  }

  /** Blends one voxel of each word: the one that a shift by {@code up} brings to the top. */
  private void blendLane(float weight, int up, int words) {
    int[] a = near;
    int[] b = far;
    int[] out = blended;
    int down = 32 - 8 * type.bytes();
    int mask = type.isUnsigned() ? -1 >>> down : -1;
    for (int i = 0; i < words; i++) {
      int bits =
          blend((float) (a[i] << up >> down & mask), (float) (b[i] << up >> down & mask), weight);
      out[i] |= bits << down >>> up;
    }
  }

  private static int blend(float a, float b, float weight) {
    return FloatToInteger.toWhole((1 - weight) * a + weight * b);
  }
}
