package org.ziggurat.codec.quick;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.simd.Primer;

/** {@link Differences} with the Vector API. */
final class VectorDifferences {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final byte[] SAMPLE = new byte[2 * Long.SIZE];
  private static final long[] UNUSED = new long[2];
  private static final Primer<Integer> PRIMER =
      new Primer<>((distance, _) -> markLoop(SAMPLE, 1, 2, distance, UNUSED));

  private VectorDifferences() {}

  static boolean isFast() {
    return PRIMER.isFast(1);
  }

  /** Fills a range of words. */
  static void markLoop(byte[] plane, int first, int end, int distance, long[] marks) {
    for (int word = first; word < end; word++) {
      long alike = 0;
      for (int lane = 0; lane < Long.SIZE; lane += BYTES.length()) {
        int at = word * Long.SIZE + lane;
        ByteVector earlier = ByteVector.fromArray(BYTES, plane, at - distance);
        alike |= ByteVector.fromArray(BYTES, plane, at).eq(earlier).toLong() << lane;
      }
      marks[word] = ~alike;
    }
  }
}
