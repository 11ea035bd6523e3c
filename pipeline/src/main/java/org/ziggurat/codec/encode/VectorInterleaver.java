package org.ziggurat.codec.encode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/**
 * {@link RgbInterleaver} with the Vector API: widen each sample to its place in a word, and then
 * drop each word's fourth byte.
 */
final class VectorInterleaver {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final int LANES = INTS.length();

  /** The narrowest vector has eight bytes, so a processor with fewer lanes gets no kernel. */
  private static final VectorSpecies<Byte> QUARTER =
      VectorShape.forBitSize(Math.max(Long.SIZE, INTS.vectorBitSize() / 4)).withLanes(byte.class);

  private static final VectorShuffle<Byte> THREE_OF_FOUR =
      VectorShuffle.fromOp(INTS.withLanes(byte.class), i -> i < 3 * LANES ? i + i / 3 : 0);

  private static final int RUN_PIXELS = 1 << 15;

  private static final LoopWarmup<Long> WARMUP =
      new LoopWarmup<>((step, sample) -> interleaveVectors(sample, 0, step, LANES, sample, 0));

  private VectorInterleaver() {}

  static boolean isFast() {
    return QUARTER.length() == LANES && WARMUP.isFast(0L);
  }

  /**
   * Returns how many pixels it took. That is never all, since a quarter of each vector is stored
   * over the pixels that follow it.
   */
  static long interleave(MemorySegment planes, long from, long step, MemorySegment out) {
    long pixels = out.byteSize() / 3;
    long bound = QUARTER.length() == LANES && pixels > LANES ? INTS.loopBound(pixels - LANES) : 0;
    for (long done = 0; done < bound; done += RUN_PIXELS) {
      int run = (int) Math.min(RUN_PIXELS, bound - done);
      interleaveVectors(planes, from + done, step, run, out, 3 * done);
    }
    return bound;
  }

  @CompileEarly
  private static void interleaveVectors(
      MemorySegment planes, long from, long step, int count, MemorySegment out, long to) {
    Objects.checkIndex(from, planes.byteSize());
    Objects.checkIndex(to, out.byteSize());
    for (int i = 0; i < count; i += LANES) {
      load(planes, from + i)
          .or(load(planes, from + step + i).lanewise(LSHL, 8))
          .or(load(planes, from + 2 * step + i).lanewise(LSHL, 16))
          .reinterpretAsBytes()
          .rearrange(THREE_OF_FOUR)
          .intoMemorySegment(out, to + 3L * i, LITTLE_ENDIAN);
    }
  }

  private static IntVector load(MemorySegment planes, long at) {
    ByteVector samples = ByteVector.fromMemorySegment(QUARTER, planes, at, LITTLE_ENDIAN);
    return ((IntVector) samples.convertShape(B2I, INTS, 0)).and(0xFF);
  }
}
