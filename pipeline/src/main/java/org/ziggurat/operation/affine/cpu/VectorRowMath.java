package org.ziggurat.operation.affine.cpu;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * Single precision on the Vector API. Each kernel is one short loop, since vector code is slow
 * until it is compiled. The last vector of a row of voxels overlaps the one before it.
 */
final class VectorRowMath extends ArrayRowMath {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private static final int LANES = Math.min(FLOATS.length(), OVERRUN);
  private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  private static final VectorSpecies<Short> SHORTS =
      VectorSpecies.of(short.class, VectorShape.forBitSize(LANES * Short.SIZE));
  private static final VectorSpecies<Byte> BYTES =
      VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(64, LANES * Byte.SIZE)));

  private VectorRowMath(Sampling sampling, MemorySegment memory) {
    super(sampling, memory);
  }

  static RowMath of(Sampling sampling, MemorySegment memory) {
    boolean usable =
        FLOATS.length() >= 4
            && FLOATS.length() == LANES
            && ByteOrder.nativeOrder().equals(LITTLE_ENDIAN);
    return usable ? new VectorRowMath(sampling, memory) : new ArrayRowMath(sampling, memory);
  }

  @Override
  void widen(MemorySegment voxels, long from, long to, int length) {
    if (type.isFloat() || !fillsVectors(length)) {
      super.widen(voxels, from, to, length);
    } else if (type.bytes() == 2) {
      widenShorts(voxels, from, to, length);
    } else {
      widenBytes(voxels, from, to, length);
    }
  }

  private boolean fillsVectors(int length) {
    return length >= LANES && (type.bytes() > 1 || BYTES.length() == LANES);
  }

  private void widenShorts(MemorySegment voxels, long from, long to, int length) {
    for (int next = 0; next < length; next += LANES) {
      int i = Math.min(next, length - LANES);
      ShortVector shorts =
          ShortVector.fromMemorySegment(SHORTS, voxels, (from + i) * 2, LITTLE_ENDIAN);
      storeWhole((IntVector) shorts.convertShape(VectorOperators.S2I, INTS, 0), to + i);
    }
  }

  private void widenBytes(MemorySegment voxels, long from, long to, int length) {
    for (int next = 0; next < length; next += LANES) {
      int i = Math.min(next, length - LANES);
      ByteVector bytes = ByteVector.fromMemorySegment(BYTES, voxels, from + i, LITTLE_ENDIAN);
      storeWhole((IntVector) bytes.convertShape(VectorOperators.B2I, INTS, 0), to + i);
    }
  }

  private void storeWhole(IntVector signed, long to) {
    signed
        .and(valueMask)
        .convert(VectorOperators.I2F, 0)
        .intoMemorySegment(memory, to * Float.BYTES, LITTLE_ENDIAN);
  }

  @Override
  void narrow(long from, MemorySegment voxels, long to, int length) {
    if (!fillsVectors(length)) {
      super.narrow(from, voxels, to, length);
    } else if (type.isFloat()) {
      narrowFloats(from, voxels, to, length);
    } else if (type.bytes() == 2) {
      narrowShorts(from, voxels, to, length);
    } else {
      narrowBytes(from, voxels, to, length);
    }
  }

  private void narrowFloats(long from, MemorySegment voxels, long to, int length) {
    for (int next = 0; next < length; next += LANES) {
      int i = Math.min(next, length - LANES);
      FloatVector values = load(from + i).add(0f);
      values
          .blend(Float.NaN, values.compare(VectorOperators.NE, values))
          .intoMemorySegment(voxels, (to + i) * Float.BYTES, LITTLE_ENDIAN);
    }
  }

  private void narrowShorts(long from, MemorySegment voxels, long to, int length) {
    for (int next = 0; next < length; next += LANES) {
      int i = Math.min(next, length - LANES);
      loadWhole(from + i)
          .convertShape(VectorOperators.I2S, SHORTS, 0)
          .intoMemorySegment(voxels, (to + i) * 2, LITTLE_ENDIAN);
    }
  }

  private void narrowBytes(long from, MemorySegment voxels, long to, int length) {
    for (int next = 0; next < length; next += LANES) {
      int i = Math.min(next, length - LANES);
      loadWhole(from + i)
          .convertShape(VectorOperators.I2B, BYTES, 0)
          .intoMemorySegment(voxels, to + i, LITTLE_ENDIAN);
    }
  }

  /** Rounds and clamps; only the low 16 bits of each lane are the value. */
  private IntVector loadWhole(long from) {
    return load(from)
        .add(FloatToInteger.ROUNDER)
        .reinterpretAsInts()
        .max(FloatToInteger.ROUNDER_BITS + (int) least)
        .min(FloatToInteger.ROUNDER_BITS + (int) most);
  }

  @Override
  void sum(long[] starts, double[] weights, int count, long to, int length) {
    for (int row = 0; row < count; row += 2) {
      mix(
          row > 0,
          starts[row],
          (float) weights[row],
          starts[row + 1],
          (float) weights[row + 1],
          to,
          length);
    }
  }

  private void mix(
      boolean adds,
      long first,
      float firstWeight,
      long second,
      float secondWeight,
      long to,
      int length) {
    FloatVector firstWeights = FloatVector.broadcast(FLOATS, firstWeight);
    FloatVector secondWeights = FloatVector.broadcast(FLOATS, secondWeight);
    IntVector kept = IntVector.broadcast(INTS, adds ? -1 : 0);
    for (int i = 0; i < length; i += LANES) {
      load(to + i)
          .reinterpretAsInts()
          .and(kept)
          .reinterpretAsFloats()
          .add(load(first + i).mul(firstWeights))
          .add(load(second + i).mul(secondWeights))
          .intoMemorySegment(memory, (to + i) * Float.BYTES, LITTLE_ENDIAN);
    }
  }

  private FloatVector load(long from) {
    return FloatVector.fromMemorySegment(FLOATS, memory, from * Float.BYTES, LITTLE_ENDIAN);
  }
}
