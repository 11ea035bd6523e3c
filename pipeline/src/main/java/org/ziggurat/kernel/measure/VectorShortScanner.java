package org.ziggurat.kernel.measure;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.LoopWarmup;

/**
 * {@link ShortMoments} of 16-bit voxels with the Vector API. A cell's run fits a vector or two, so
 * each is added where it lies, with the lanes past its end cleared.
 */
final class VectorShortScanner extends ShortMoments.Shorts {
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final int LANES = SHORTS.length();
  private static final int LOW = 0xFFFF;

  /** With one more run than this many voxels, the sums still fit an {@code int}. */
  private static final int ENOUGH_VOXELS = 1 << 14;

  /** A vector of ones and one of zeros. A load between them keeps any number of lanes. */
  private static final short[] KEPT = new short[2 * LANES];

  private static final long[] SAMPLE_RUNS = {RunList.pack(0, 1), RunList.pack(0, LANES + 1)};
  private static final long[] SAMPLE_MOMENTS = new long[3];
  private static final LoopWarmup<short[]> WARMUP =
      new LoopWarmup<>((band, _) -> addRuns(band, (short) 0, SAMPLE_RUNS, 0, 2, SAMPLE_MOMENTS, 0));

  static {
    Arrays.fill(KEPT, 0, LANES, (short) -1);
  }

  VectorShortScanner(int flip) {
    super(flip);
  }

  /** The band has room for a vector after its last voxel. */
  static boolean isFast() {
    return LANES <= BAND_ROOM - ObjectRuns.BAND_VOXELS && WARMUP.isFast(KEPT);
  }

  @Override
  void scanObject(long[] runs, int object, long[] into, int at) {
    int end = object + 1 + RunList.lengthOf(runs[object]);
    for (int next = object + 1; next != end; ) {
      next = addRuns(band, (short) flip, runs, next, end, into, at);
    }
  }

  /** Adds one or more runs, and returns the index of the next. */
  @CompileEarly
  private static int addRuns(
      short[] band, short flip, long[] runs, int first, int end, long[] into, int at) {
    IntVector zero = ShortVector.zero(SHORTS).reinterpretAsInts();
    IntVector sum = zero;
    IntVector squaresLow = zero;
    IntVector squaresHigh = zero;
    // Values and their complements have their top bits flipped, to compare as signed numbers.
    ShortVector none = ShortVector.broadcast(SHORTS, Short.MIN_VALUE);
    ShortVector greatest = none;
    ShortVector greatestComplement = none;
    int next = first;
    for (int voxels = 0; next != end && voxels < ENOUGH_VOXELS; next++) {
      int from = (int) (runs[next] >>> 32);
      int left = (int) runs[next];
      voxels += left;
      do {
        ShortVector kept = ShortVector.fromArray(SHORTS, KEPT, Math.max(0, LANES - left));
        ShortVector values =
            ShortVector.fromArray(SHORTS, band, from).lanewise(XOR, flip).and(kept);
        greatest = values.lanewise(XOR, none).max(greatest);
        greatestComplement = values.lanewise(XOR, kept).lanewise(XOR, none).max(greatestComplement);
        IntVector even = values.reinterpretAsInts().and(LOW);
        IntVector odd = values.reinterpretAsInts().lanewise(LSHR, 16);
        sum = even.add(odd).add(sum);
        even = even.mul(even);
        odd = odd.mul(odd);
        squaresLow = even.and(LOW).add(odd.and(LOW)).add(squaresLow);
        squaresHigh = even.lanewise(LSHR, 16).add(odd.lanewise(LSHR, 16)).add(squaresHigh);
        from += LANES;
        left -= LANES;
      } while (left > 0);
    }
    ShortMoments.include(
        zero.add(sum).reduceLanes(ADD),
        ((long) zero.add(squaresHigh).reduceLanes(ADD) << 16)
            + zero.add(squaresLow).reduceLanes(ADD),
        (long) (none.max(greatestComplement).reduceLanes(MAX) - Short.MIN_VALUE) << 16
            | (none.max(greatest).reduceLanes(MAX) - Short.MIN_VALUE),
        into,
        at);
    return next;
  }
}
