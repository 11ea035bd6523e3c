package org.ziggurat.operation.affine.kernel;

import java.util.Arrays;

/**
 * The cubic B-spline's constants.
 *
 * <p>The usual prefilter is recursive, so each coefficient depends on a whole line of the image.
 * Its response falls by a factor of 3.7 with each voxel. Cutting it off where it no longer counts
 * makes it a plain convolution, which gives the same bits in any tile.
 */
public final class Spline {
  private static final double POLE = Math.sqrt(3) - 2;

  /** Six times the four weights' polynomials in the fraction; a row for each power, cube first. */
  private static final int[][] SIXTHS = {
    {-1, 3, -3, 1}, {3, -6, 3, 0}, {-3, 0, 3, 0}, {1, 4, 1, 0}
  };

  private Spline() {}

  /** What is cut off is under a fiftieth of a count: of 16 bits in single precision, else of 32. */
  static int radius(boolean single) {
    return single ? 12 : 21;
  }

  /**
   * The prefilter's weight for the two voxels at each distance from 0 to the radius. At 0 both are
   * the same voxel, so that weight is halved.
   */
  public static double[] prefilter(boolean single) {
    double[] weights = new double[radius(single) + 1];
    Arrays.setAll(weights, distance -> Math.sqrt(3) * StrictMath.pow(POLE, distance));
    weights[0] /= 2;
    return weights;
  }

  /** A coefficient of a tap's weight, for Horner's rule: term 0 is that of the cube. */
  public static double coefficient(int term, int tap) {
    return SIXTHS[term][tap] / 6.0;
  }

  /** Every {@link #coefficient} in single precision, term by term. */
  public static float[] coefficients() {
    float[] all = new float[16];
    for (int index = 0; index < all.length; index++) {
      all[index] = (float) coefficient(index / 4, index % 4);
    }
    return all;
  }
}
