package org.ziggurat.codec.encode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2B;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2B;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** {@link Shuffle} for voxels of two and four bytes: shift each byte down, and narrow the lanes. */
final class VectorShuffler {
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> HALF = bytes(SHORTS.length());
  private static final VectorSpecies<Byte> QUARTER = bytes(Math.max(8, INTS.length()));

  /** Short calls reach the optimising compiler's code sooner than one long one. */
  private static final int RUN_VOXELS = 2048;

  private VectorShuffler() {}

  private static VectorSpecies<Byte> bytes(int lanes) {
    return VectorShape.forBitSize(lanes * 8).withLanes(byte.class);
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
        shorts(in, first, end, out, count);
      } else {
        for (int plane = 0; plane < 4; plane++) {
          ints(in, first, end, plane * 8, out, (long) plane * count);
        }
      }
    }
    return bound;
  }

  private static void shorts(MemorySegment in, int first, int end, MemorySegment out, long count) {
    for (int i = first; i < end; i += SHORTS.length()) {
      ShortVector voxels = ShortVector.fromMemorySegment(SHORTS, in, 2L * i, LITTLE_ENDIAN);
      voxels.convertShape(S2B, HALF, 0).intoMemorySegment(out, i, LITTLE_ENDIAN);
      voxels
          .lanewise(LSHR, 8)
          .convertShape(S2B, HALF, 0)
          .intoMemorySegment(out, count + i, LITTLE_ENDIAN);
    }
  }

  private static void ints(
      MemorySegment in, int first, int end, int shift, MemorySegment out, long to) {
    for (int i = first; i < end; i += INTS.length()) {
      IntVector.fromMemorySegment(INTS, in, 4L * i, LITTLE_ENDIAN)
          .lanewise(LSHR, shift)
          .convertShape(I2B, QUARTER, 0)
          .intoMemorySegment(out, to + i, LITTLE_ENDIAN);
    }
  }
}
