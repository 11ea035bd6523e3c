package org.ziggurat.kernel.statistics;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.IS_FINITE;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/** {@link Range} for voxels of up to 32 bits. Unsigned ones compare with their top bit flipped. */
final class VectorRange {

  private static final int VECTOR_BYTES = VectorShape.preferredShape().vectorBitSize() / Byte.SIZE;
  private static final int RUN_BYTES = 1 << 16;

  private static final Range UNUSED = new Range();
  private static final LoopWarmup<VoxelType> WARMUP =
      new LoopWarmup<>(
          (type, sample) -> include(UNUSED, type, sample, 0, sample.byteSize() / type.bytes()));

  private VectorRange() {}

  static boolean isFast(VoxelType type) {
    return WARMUP.isFast(type);
  }

  /** Returns how many of the voxels it included: all that fill whole vectors, or none. */
  static long include(Range range, VoxelType type, MemorySegment voxels, long first, long count) {
    if (type.bytes() == 8) {
      return 0;
    }
    long start = first * type.bytes();
    long length = count * type.bytes() / VECTOR_BYTES * VECTOR_BYTES;
    long flip = type.isUnsigned() ? 1L << (type.bytes() * 8 - 1) : 0;
    for (long done = 0; done < length; done += RUN_BYTES) {
      int run = (int) Math.min(RUN_BYTES, length - done);
      switch (type) {
        case UINT8, INT8 -> Bytes.scan(range, voxels, start + done, run, flip);
        case UINT16, INT16 -> Shorts.scan(range, voxels, start + done, run, flip);
        case UINT32, INT32 -> Ints.scan(range, voxels, start + done, run, flip);
        default -> Floats.scan(range, voxels, start + done, run);
      }
    }
    return length / type.bytes();
  }

  private static final class Bytes {
    static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

    @CompileEarly
    static void scan(Range range, MemorySegment in, long from, int length, long flip) {
      Objects.checkFromIndexSize(from, length, in.byteSize());
      ByteVector min = ByteVector.broadcast(BYTES, Byte.MAX_VALUE);
      ByteVector max = ByteVector.broadcast(BYTES, Byte.MIN_VALUE);
      for (int i = 0; i < length; i += BYTES.vectorByteSize()) {
        ByteVector next =
            ByteVector.fromMemorySegment(BYTES, in, from + i, LITTLE_ENDIAN)
                .lanewise(XOR, (byte) flip);
        min = next.min(min);
        max = next.max(max);
      }
      range.include((double) (min.reduceLanes(MIN) + flip));
      range.include((double) (max.reduceLanes(MAX) + flip));
    }
  }

  private static final class Shorts {
    static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;

    @CompileEarly
    static void scan(Range range, MemorySegment in, long from, int length, long flip) {
      Objects.checkFromIndexSize(from, length, in.byteSize());
      ShortVector min = ShortVector.broadcast(SHORTS, Short.MAX_VALUE);
      ShortVector max = ShortVector.broadcast(SHORTS, Short.MIN_VALUE);
      for (int i = 0; i < length; i += SHORTS.vectorByteSize()) {
        ShortVector next =
            ShortVector.fromMemorySegment(SHORTS, in, from + i, LITTLE_ENDIAN)
                .lanewise(XOR, (short) flip);
        min = next.min(min);
        max = next.max(max);
      }
      range.include((double) (min.reduceLanes(MIN) + flip));
      range.include((double) (max.reduceLanes(MAX) + flip));
    }
  }

  private static final class Ints {
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    @CompileEarly
    static void scan(Range range, MemorySegment in, long from, int length, long flip) {
      Objects.checkFromIndexSize(from, length, in.byteSize());
      IntVector min = IntVector.broadcast(INTS, Integer.MAX_VALUE);
      IntVector max = IntVector.broadcast(INTS, Integer.MIN_VALUE);
      for (int i = 0; i < length; i += INTS.vectorByteSize()) {
        IntVector next =
            IntVector.fromMemorySegment(INTS, in, from + i, LITTLE_ENDIAN)
                .lanewise(XOR, (int) flip);
        min = next.min(min);
        max = next.max(max);
      }
      range.include((double) (min.reduceLanes(MIN) + flip));
      range.include((double) (max.reduceLanes(MAX) + flip));
    }
  }

  private static final class Floats {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

    @CompileEarly
    static void scan(Range range, MemorySegment in, long from, int length) {
      Objects.checkFromIndexSize(from, length, in.byteSize());
      FloatVector min = FloatVector.broadcast(FLOATS, Float.POSITIVE_INFINITY);
      FloatVector max = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY);
      for (int i = 0; i < length; i += FLOATS.vectorByteSize()) {
        FloatVector next = FloatVector.fromMemorySegment(FLOATS, in, from + i, LITTLE_ENDIAN);
        VectorMask<Float> finite = next.test(IS_FINITE);
        min = next.blend(min, finite.and(next.lt(min)).not());
        max = next.blend(max, finite.and(next.compare(GT, max)).not());
      }
      range.include(min.reduceLanes(MIN));
      range.include(max.reduceLanes(MAX));
    }
  }
}
