package org.ziggurat.image;

/** The spacing of an image's voxels in time and space. */
public record Calibration(Spacing t, Spacing z, Spacing y, Spacing x) {
  public static final Calibration NONE =
      new Calibration(Spacing.UNKNOWN, Spacing.UNKNOWN, Spacing.UNKNOWN, Spacing.UNKNOWN);

  /** Voxel sizes in micrometres; NaN stands for one that is not known. */
  public static Calibration micrometres(double z, double y, double x) {
    return new Calibration(Spacing.UNKNOWN, Spacing.of(z), Spacing.of(y), Spacing.of(x));
  }

  public Spacing get(Axis axis) {
    return switch (axis) {
      case T -> t;
      case C -> Spacing.UNKNOWN;
      case Z -> z;
      case Y -> y;
      case X -> x;
    };
  }

  /** Maps voxel indices along z, y and x to calibrated positions. */
  public Affine toAffine() {
    return Affine.scaling(z.step(), y.step(), x.step())
        .then(Affine.translation(z.origin(), y.origin(), x.origin()));
  }

  /** This calibration with one axis replaced. Channels have no spacing, so c changes nothing. */
  public Calibration with(Axis axis, Spacing spacing) {
    return new Calibration(
        axis == Axis.T ? spacing : t,
        axis == Axis.Z ? spacing : z,
        axis == Axis.Y ? spacing : y,
        axis == Axis.X ? spacing : x);
  }
}
