package org.ziggurat.kernel.downsample;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.I2S;
import static jdk.incubator.vector.VectorOperators.IS_NAN;
import static jdk.incubator.vector.VectorOperators.L2I;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2B;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/**
 * The mean, for voxels of up to 32 bits. Each lane is twice as wide as a voxel, so that it loads
 * two neighbouring columns and has room for their sum.
 *
 * <p>Flipping the sign bit makes a signed type unsigned. That adds an even number to the mean, so
 * ties still go to even. The mean of eight is {@code (sum + 3 + (sum >> 3 & 1)) >> 3}.
 */
final class VectorReduction {
  private static final VectorShape HALF =
      VectorShape.forBitSize(VectorShape.preferredShape().vectorBitSize() / 2);

  private static final LoopWarmup<VoxelType> WARMUP =
      new LoopWarmup<>(
          (type, sample) ->
              reduceRows(
                  type, sample, 0, 0, 0, sample, 0, (int) sample.byteSize() / 2 / type.bytes()));

  private VectorReduction() {}

  /** For a type that {@link #find} has a kernel for. */
  static boolean isFast(VoxelType type) {
    return WARMUP.isFast(type);
  }

  static Optional<RowKernel> find(VoxelType type, Downsample method) {
    return method == Downsample.MEAN && type.bytes() < 8
        ? Optional.of(
            (in, from, dy, dz, out, to, count) ->
                reduceRows(type, in, from, dy, dz, out, to, count))
        : Optional.empty();
  }

  private static int reduceRows(
      VoxelType type,
      MemorySegment in,
      long from,
      long dy,
      long dz,
      MemorySegment out,
      long to,
      int count) {
    long sign = type.isUnsigned() ? 0 : 1L << (type.bytes() * 8 - 1);
    long signs = sign | sign << (type.bytes() * 8);
    return switch (type) {
      case UINT8, INT8 -> Bytes.mean(in, from, dy, dz, out, to, count, (short) signs);
      case UINT16, INT16 -> Shorts.mean(in, from, dy, dz, out, to, count, (int) signs);
      case UINT32, INT32 -> Ints.mean(in, from, dy, dz, out, to, count, signs);
      default -> Floats.mean(in, from, dy, dz, out, to, count);
    };
  }

  private static final class Bytes {
    static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
    static final VectorSpecies<Byte> HALF_BYTES = HALF.withLanes(byte.class);

    @CompileEarly
    static int mean(
        MemorySegment in,
        long from,
        long dy,
        long dz,
        MemorySegment out,
        long to,
        int count,
        short signs) {
      Objects.checkIndex(from, in.byteSize());
      Objects.checkIndex(to, out.byteSize());
      int bound = SHORTS.loopBound(count);
      for (int i = 0; i < bound; i += SHORTS.length()) {
        long at = from + 2L * i;
        ShortVector sum =
            pairs(in, at, signs)
                .add(pairs(in, at + dy, signs))
                .add(pairs(in, at + dz, signs))
                .add(pairs(in, at + dz + dy, signs));
        sum.add(sum.lanewise(LSHR, 3).and((short) 1))
            .add((short) 3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(S2B, HALF_BYTES, 0)
            .intoMemorySegment(out, to + i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private static ShortVector pairs(MemorySegment in, long at, short signs) {
      ShortVector both =
          ShortVector.fromMemorySegment(SHORTS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and((short) 0xFF).add(both.lanewise(LSHR, 8));
    }
  }

  private static final class Shorts {
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final VectorSpecies<Short> HALF_SHORTS = HALF.withLanes(short.class);

    @CompileEarly
    static int mean(
        MemorySegment in,
        long from,
        long dy,
        long dz,
        MemorySegment out,
        long to,
        int count,
        int signs) {
      Objects.checkIndex(from, in.byteSize());
      Objects.checkIndex(to, out.byteSize());
      int bound = INTS.loopBound(count);
      for (int i = 0; i < bound; i += INTS.length()) {
        long at = from + 4L * i;
        IntVector sum =
            pairs(in, at, signs)
                .add(pairs(in, at + dy, signs))
                .add(pairs(in, at + dz, signs))
                .add(pairs(in, at + dz + dy, signs));
        sum.add(sum.lanewise(LSHR, 3).and(1))
            .add(3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(I2S, HALF_SHORTS, 0)
            .intoMemorySegment(out, to + 2L * i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private static IntVector pairs(MemorySegment in, long at, int signs) {
      IntVector both =
          IntVector.fromMemorySegment(INTS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and(0xFFFF).add(both.lanewise(LSHR, 16));
    }
  }

  private static final class Ints {
    static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> HALF_INTS = HALF.withLanes(int.class);

    @CompileEarly
    static int mean(
        MemorySegment in,
        long from,
        long dy,
        long dz,
        MemorySegment out,
        long to,
        int count,
        long signs) {
      Objects.checkIndex(from, in.byteSize());
      Objects.checkIndex(to, out.byteSize());
      int bound = LONGS.loopBound(count);
      for (int i = 0; i < bound; i += LONGS.length()) {
        long at = from + 8L * i;
        LongVector sum =
            pairs(in, at, signs)
                .add(pairs(in, at + dy, signs))
                .add(pairs(in, at + dz, signs))
                .add(pairs(in, at + dz + dy, signs));
        sum.add(sum.lanewise(LSHR, 3).and(1))
            .add(3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(L2I, HALF_INTS, 0)
            .intoMemorySegment(out, to + 4L * i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private static LongVector pairs(MemorySegment in, long at, long signs) {
      LongVector both =
          LongVector.fromMemorySegment(LONGS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and(0xFFFFFFFFL).add(both.lanewise(LSHR, 32));
    }
  }

  private static final class Floats {
    static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);
    static final VectorSpecies<Integer> HALF_INTS = HALF.withLanes(int.class);
    static final VectorSpecies<Float> HALF_FLOATS = HALF.withLanes(float.class);

    @CompileEarly
    static int mean(
        MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
      Objects.checkIndex(from, in.byteSize());
      Objects.checkIndex(to, out.byteSize());
      int bound = LONGS.loopBound(count);
      for (int i = 0; i < bound; i += LONGS.length()) {
        long at = from + 8L * i;
        DoubleVector near = pairs(in, at).add(pairs(in, at + dy));
        DoubleVector far = pairs(in, at + dz).add(pairs(in, at + dz + dy));
        FloatVector mean = (FloatVector) near.add(far).mul(0.125).convertShape(D2F, HALF_FLOATS, 0);
        // Which NaN a sum yields is the processor's choice; the output must not depend on that.
        mean.blend(Float.NaN, mean.test(IS_NAN)).intoMemorySegment(out, to + 4L * i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private static DoubleVector pairs(MemorySegment in, long at) {
      LongVector both = LongVector.fromMemorySegment(LONGS, in, at, LITTLE_ENDIAN);
      Vector<Float> even = both.convertShape(L2I, HALF_INTS, 0).reinterpretAsFloats();
      Vector<Float> odd =
          both.lanewise(LSHR, 32).convertShape(L2I, HALF_INTS, 0).reinterpretAsFloats();
      return (DoubleVector)
          even.convertShape(F2D, DOUBLES, 0).add(odd.convertShape(F2D, DOUBLES, 0));
    }
  }
}
