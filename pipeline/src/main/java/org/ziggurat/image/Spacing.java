package org.ziggurat.image;

/**
 * Where the voxels sit along one axis.
 *
 * @param step from one voxel's centre to the next
 * @param origin the first voxel's centre
 * @param physical whether both are in micrometres (seconds, for time) or have no unit
 */
public record Spacing(double step, double origin, boolean physical) {
  /** For a source with no calibration; calibration is never invented. */
  public static final Spacing UNKNOWN = new Spacing(1, 0, false);

  public Spacing {
    if (!(step > 0) || !Double.isFinite(step) || !Double.isFinite(origin)) {
      throw new IllegalArgumentException("Not a spacing: " + step + " from " + origin);
    }
  }

  /** A step in micrometres or seconds; {@link #UNKNOWN} for any that is not positive and finite. */
  public static Spacing of(double step) {
    return step > 0 && Double.isFinite(step) ? new Spacing(step, 0, true) : UNKNOWN;
  }

  public Spacing withOrigin(double newOrigin) {
    return new Spacing(step, newOrigin, physical);
  }
}
