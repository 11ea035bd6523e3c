package org.ziggurat.codec.quick;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/** The comparisons of {@link RepeatBitmap}, with the Vector API. */
final class VectorRepeatBitmap {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final byte[] SAMPLE = new byte[2 * Long.SIZE];
  private static final long[] UNUSED = new long[2 * RepeatBitmap.FIELDS];
  private static final LoopWarmup<Integer> WARMUP =
      new LoopWarmup<>((row, _) -> compare(SAMPLE, 1, 2, row, UNUSED));

  private VectorRepeatBitmap() {}

  static boolean isFast() {
    return WARMUP.isFast(1);
  }

  /** Fills in a range of words. */
  @CompileEarly
  static void compare(byte[] plane, int first, int end, int row, long[] table) {
    for (int word = first; word < end; word++) {
      long likeLeft = 0;
      long likeAbove = 0;
      for (int lane = 0; lane < Long.SIZE; lane += BYTES.length()) {
        int at = word * Long.SIZE + lane;
        ByteVector bytes = ByteVector.fromArray(BYTES, plane, at);
        likeLeft |= bytes.eq(ByteVector.fromArray(BYTES, plane, at - 1)).toLong() << lane;
        likeAbove |= bytes.eq(ByteVector.fromArray(BYTES, plane, at - row)).toLong() << lane;
      }
      table[RepeatBitmap.FIELDS * word + RepeatBitmap.LEFT] = ~likeLeft;
      table[RepeatBitmap.FIELDS * word + RepeatBitmap.ABOVE] = ~likeAbove;
    }
  }
}
