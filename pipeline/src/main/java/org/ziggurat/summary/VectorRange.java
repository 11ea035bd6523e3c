package org.ziggurat.summary;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.IS_FINITE;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.image.VoxelType;

/** {@link Range} for voxels of up to 32 bits. Unsigned ones compare with their top bit flipped. */
final class VectorRange {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  /** Short calls reach the optimising compiler's code sooner than one long one. */
  private static final int RUN_BYTES = 8192;

  private VectorRange() {}

  /** Returns how many of the voxels it took in: all that fill whole vectors, or none. */
  static long include(Range range, VoxelType type, MemorySegment voxels, long first, long count) {
    if (type.bytes() == 8) {
      return 0;
    }
    long start = first * type.bytes();
    long length = BYTES.loopBound(count * type.bytes());
    long flip = type.isUnsigned() ? 1L << (type.bytes() * 8 - 1) : 0;
    for (long done = 0; done < length; done += RUN_BYTES) {
      int run = (int) Math.min(RUN_BYTES, length - done);
      switch (type) {
        case UINT8, INT8 -> bytes(range, voxels, start + done, run, flip);
        case UINT16, INT16 -> shorts(range, voxels, start + done, run, flip);
        case UINT32, INT32 -> ints(range, voxels, start + done, run, flip);
        default -> floats(range, voxels, start + done, run);
      }
    }
    return length / type.bytes();
  }

  private static void bytes(Range range, MemorySegment in, long from, int length, long flip) {
    ByteVector min = ByteVector.broadcast(BYTES, Byte.MAX_VALUE);
    ByteVector max = ByteVector.broadcast(BYTES, Byte.MIN_VALUE);
    for (int i = 0; i < length; i += BYTES.vectorByteSize()) {
      ByteVector next =
          ByteVector.fromMemorySegment(BYTES, in, from + i, LITTLE_ENDIAN)
              .lanewise(XOR, (byte) flip);
      min = min.min(next);
      max = max.max(next);
    }
    range.include((double) (min.reduceLanes(MIN) + flip));
    range.include((double) (max.reduceLanes(MAX) + flip));
  }

  private static void shorts(Range range, MemorySegment in, long from, int length, long flip) {
    ShortVector min = ShortVector.broadcast(SHORTS, Short.MAX_VALUE);
    ShortVector max = ShortVector.broadcast(SHORTS, Short.MIN_VALUE);
    for (int i = 0; i < length; i += SHORTS.vectorByteSize()) {
      ShortVector next =
          ShortVector.fromMemorySegment(SHORTS, in, from + i, LITTLE_ENDIAN)
              .lanewise(XOR, (short) flip);
      min = min.min(next);
      max = max.max(next);
    }
    range.include((double) (min.reduceLanes(MIN) + flip));
    range.include((double) (max.reduceLanes(MAX) + flip));
  }

  private static void ints(Range range, MemorySegment in, long from, int length, long flip) {
    IntVector min = IntVector.broadcast(INTS, Integer.MAX_VALUE);
    IntVector max = IntVector.broadcast(INTS, Integer.MIN_VALUE);
    for (int i = 0; i < length; i += INTS.vectorByteSize()) {
      IntVector next =
          IntVector.fromMemorySegment(INTS, in, from + i, LITTLE_ENDIAN).lanewise(XOR, (int) flip);
      min = min.min(next);
      max = max.max(next);
    }
    range.include((double) (min.reduceLanes(MIN) + flip));
    range.include((double) (max.reduceLanes(MAX) + flip));
  }

  private static void floats(Range range, MemorySegment in, long from, int length) {
    FloatVector min = FloatVector.broadcast(FLOATS, Float.POSITIVE_INFINITY);
    FloatVector max = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY);
    for (int i = 0; i < length; i += FLOATS.vectorByteSize()) {
      FloatVector next = FloatVector.fromMemorySegment(FLOATS, in, from + i, LITTLE_ENDIAN);
      VectorMask<Float> finite = next.test(IS_FINITE);
      min = min.blend(next, finite.and(next.lt(min)));
      max = max.blend(next, finite.and(max.lt(next)));
    }
    range.include(min.reduceLanes(MIN));
    range.include(max.reduceLanes(MAX));
  }
}
