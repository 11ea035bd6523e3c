package org.ziggurat.codec.decode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2B;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/** {@link PackedPixels} with the Vector API: shift each sample down, and narrow the lanes. */
final class VectorPixels {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

  /** The narrowest vector has eight bytes, so a processor with fewer lanes gets no kernel. */
  private static final VectorSpecies<Byte> QUARTER =
      VectorShape.forBitSize(Math.max(Long.SIZE, INTS.vectorBitSize() / 4)).withLanes(byte.class);

  private static final int RUN_PIXELS = 1 << 15;

  private static final LoopWarmup<Long> WARMUP =
      new LoopWarmup<>((step, sample) -> unpack(sample, 0, INTS.length(), sample, 0, step));

  private VectorPixels() {}

  static boolean isFast() {
    return QUARTER.length() == INTS.length() && WARMUP.isFast(0L);
  }

  /**
   * Returns how many pixels it took: all that fill whole vectors, or none.
   *
   * @param step from a pixel's place in one plane to its place in the next
   */
  static long unpack(
      MemorySegment in, long from, long pixels, MemorySegment out, long to, long step) {
    long bound = QUARTER.length() == INTS.length() ? INTS.loopBound(pixels) : 0;
    for (long done = 0; done < bound; done += RUN_PIXELS) {
      int run = (int) Math.min(RUN_PIXELS, bound - done);
      unpackVectors(in, from + 4 * done, run, out, to + done, step);
    }
    return bound;
  }

  @CompileEarly
  private static void unpackVectors(
      MemorySegment in, long from, int count, MemorySegment out, long to, long step) {
    Objects.checkIndex(from, in.byteSize());
    Objects.checkIndex(to, out.byteSize());
    for (int i = 0; i < count; i += INTS.length()) {
      IntVector pixels = IntVector.fromMemorySegment(INTS, in, from + 4L * i, LITTLE_ENDIAN);
      store(pixels.lanewise(LSHR, 24), out, to + i);
      store(pixels.lanewise(LSHR, 16), out, to + step + i);
      store(pixels.lanewise(LSHR, 8), out, to + 2 * step + i);
    }
  }

  private static void store(IntVector samples, MemorySegment out, long at) {
    samples.convertShape(I2B, QUARTER, 0).intoMemorySegment(out, at, LITTLE_ENDIAN);
  }
}
