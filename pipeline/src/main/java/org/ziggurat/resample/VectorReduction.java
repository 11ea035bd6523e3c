package org.ziggurat.resample;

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
import java.util.Optional;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;

/**
 * The mean, for voxels of up to 32 bits. Each lane is twice as wide as a voxel, so that it loads
 * two neighbouring columns and has room for their sum.
 *
 * <p>Flipping the sign bit makes a signed type unsigned. That adds an even number to the mean, so
 * ties still go to even. The mean of eight is {@code (sum + 3 + (sum >> 3 & 1)) >> 3}.
 */
final class VectorReduction {
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);
  private static final VectorShape HALF = VectorShape.forBitSize(INTS.vectorBitSize() / 2);
  private static final VectorSpecies<Byte> HALF_BYTES = HALF.withLanes(byte.class);
  private static final VectorSpecies<Short> HALF_SHORTS = HALF.withLanes(short.class);
  private static final VectorSpecies<Integer> HALF_INTS = HALF.withLanes(int.class);
  private static final VectorSpecies<Float> HALF_FLOATS = HALF.withLanes(float.class);

  private VectorReduction() {}

  static Optional<RowKernel> find(VoxelType type, Downsample method) {
    if (method != Downsample.MEAN || type.bytes() == 8) {
      return Optional.empty();
    }
    long sign = type.isUnsigned() ? 0 : 1L << (type.bytes() * 8 - 1);
    return Optional.of(
        switch (type) {
          case UINT8, INT8 -> new Mean8((short) (sign | sign << 8));
          case UINT16, INT16 -> new Mean16((int) (sign | sign << 16));
          case UINT32, INT32 -> new Mean32(sign | sign << 32);
          default -> new MeanFloat();
        });
  }

  private record Mean8(short signs) implements RowKernel {
    @Override
    public int reduce(
        MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
      int bound = SHORTS.loopBound(count);
      for (int i = 0; i < bound; i += SHORTS.length()) {
        long at = from + 2L * i;
        ShortVector sum =
            pairs(in, at)
                .add(pairs(in, at + dy))
                .add(pairs(in, at + dz))
                .add(pairs(in, at + dz + dy));
        sum.add(sum.lanewise(LSHR, 3).and((short) 1))
            .add((short) 3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(S2B, HALF_BYTES, 0)
            .intoMemorySegment(out, to + i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private ShortVector pairs(MemorySegment in, long at) {
      ShortVector both =
          ShortVector.fromMemorySegment(SHORTS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and((short) 0xFF).add(both.lanewise(LSHR, 8));
    }
  }

  private record Mean16(int signs) implements RowKernel {
    @Override
    public int reduce(
        MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
      int bound = INTS.loopBound(count);
      for (int i = 0; i < bound; i += INTS.length()) {
        long at = from + 4L * i;
        IntVector sum =
            pairs(in, at)
                .add(pairs(in, at + dy))
                .add(pairs(in, at + dz))
                .add(pairs(in, at + dz + dy));
        sum.add(sum.lanewise(LSHR, 3).and(1))
            .add(3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(I2S, HALF_SHORTS, 0)
            .intoMemorySegment(out, to + 2L * i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private IntVector pairs(MemorySegment in, long at) {
      IntVector both =
          IntVector.fromMemorySegment(INTS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and(0xFFFF).add(both.lanewise(LSHR, 16));
    }
  }

  private record Mean32(long signs) implements RowKernel {
    @Override
    public int reduce(
        MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
      int bound = LONGS.loopBound(count);
      for (int i = 0; i < bound; i += LONGS.length()) {
        long at = from + 8L * i;
        LongVector sum =
            pairs(in, at)
                .add(pairs(in, at + dy))
                .add(pairs(in, at + dz))
                .add(pairs(in, at + dz + dy));
        sum.add(sum.lanewise(LSHR, 3).and(1))
            .add(3)
            .lanewise(LSHR, 3)
            .lanewise(XOR, signs)
            .convertShape(L2I, HALF_INTS, 0)
            .intoMemorySegment(out, to + 4L * i, LITTLE_ENDIAN);
      }
      return bound;
    }

    private LongVector pairs(MemorySegment in, long at) {
      LongVector both =
          LongVector.fromMemorySegment(LONGS, in, at, LITTLE_ENDIAN).lanewise(XOR, signs);
      return both.and(0xFFFFFFFFL).add(both.lanewise(LSHR, 32));
    }
  }

  private record MeanFloat() implements RowKernel {
    @Override
    public int reduce(
        MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count) {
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
      return lowHalves(both).add(lowHalves(both.lanewise(LSHR, 32)));
    }

    private static DoubleVector lowHalves(LongVector lanes) {
      return (DoubleVector)
          lanes.convertShape(L2I, HALF_INTS, 0).reinterpretAsFloats().convertShape(F2D, DOUBLES, 0);
    }
  }
}
