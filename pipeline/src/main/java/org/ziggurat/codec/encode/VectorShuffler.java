package org.ziggurat.codec.encode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2B;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2B;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/** {@link Shuffle} for voxels of two and four bytes: shift each byte down, and narrow the lanes. */
final class VectorShuffler {
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> HALF = bytes(SHORTS.length());
  private static final VectorSpecies<Byte> QUARTER = bytes(Math.max(8, INTS.length()));

  private static final int RUN_VOXELS = 1 << 15;

  private static final LoopWarmup<Integer> WARMUP =
      new LoopWarmup<>((typeSize, sample) -> shuffle(sample, typeSize, sample));

  private VectorShuffler() {}

  private static VectorSpecies<Byte> bytes(int lanes) {
    return VectorShape.forBitSize(lanes * 8).withLanes(byte.class);
  }

  static boolean isFast(int typeSize) {
    return WARMUP.isFast(typeSize);
  }

  /** Returns how many voxels it shuffled: all that fill whole vectors, or none. */
  static int shuffle(MemorySegment in, int typeSize, MemorySegment out) {
    if (typeSize != 2 && (typeSize != 4 || QUARTER.length() != INTS.length())) {
      return 0;
    }
    int count = (int) (in.byteSize() / typeSize);
    int bound = SHORTS.loopBound(count);
    for (int first = 0; first < bound; first += RUN_VOXELS) {
      int end = Math.min(bound, first + RUN_VOXELS);
      if (typeSize == 2) {
        shuffleShorts(in, first, end, out, count);
      } else {
        for (int plane = 0; plane < 4; plane++) {
          shuffleInts(in, first, end, plane * 8, out, (long) plane * count);
        }
      }
    }
    return bound;
  }

  @CompileEarly
  private static void shuffleShorts(
      MemorySegment in, int first, int end, MemorySegment out, long count) {
    Objects.checkFromIndexSize(0, in.byteSize(), out.byteSize());
    for (int i = first; i < end; i += SHORTS.length()) {
      ShortVector voxels = ShortVector.fromMemorySegment(SHORTS, in, 2L * i, LITTLE_ENDIAN);
      voxels.convertShape(S2B, HALF, 0).intoMemorySegment(out, i, LITTLE_ENDIAN);
      voxels
          .lanewise(LSHR, 8)
          .convertShape(S2B, HALF, 0)
          .intoMemorySegment(out, count + i, LITTLE_ENDIAN);
    }
  }

  @CompileEarly
  private static void shuffleInts(
      MemorySegment in, int first, int end, int shift, MemorySegment out, long to) {
    Objects.checkFromIndexSize(0, in.byteSize(), out.byteSize());
    for (int i = first; i < end; i += INTS.length()) {
      IntVector.fromMemorySegment(INTS, in, 4L * i, LITTLE_ENDIAN)
          .lanewise(LSHR, shift)
          .convertShape(I2B, QUARTER, 0)
          .intoMemorySegment(out, to + i, LITTLE_ENDIAN);
    }
  }
}
