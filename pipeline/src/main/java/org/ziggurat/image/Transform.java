package org.ziggurat.image;

import static org.ziggurat.image.Affine.SHIFT;

import java.util.Arrays;
import java.util.Optional;

/**
 * Where an image lies, beyond what its {@link Calibration} can say: a mirror, a rotation or a
 * shear. It maps calibrated positions ({@code origin + index * step}), so it holds for every level
 * and every crop.
 *
 * @param system the name of the coordinate system that it leads to; empty if the file has none
 */
public record Transform(String system, Affine map) {
  /** The result of {@link #split}. */
  public record Split(Calibration calibration, Affine rest) {}

  /**
   * Splits a map from voxel indices to space into positive steps with an origin, and the rest,
   * which has no shift and is {@link Affine#IDENTITY} if the steps and the origin say it all.
   *
   * @param units gives the time step, and tells for z, y and x whether the map is in micrometres
   * @return nothing if the map is singular or not finite
   */
  public static Optional<Split> split(Affine toSpace, Calibration units) {
    if (toSpace.isSingular() || !toSpace.toList().stream().allMatch(Double::isFinite)) {
      return Optional.empty();
    }
    double[] steps = new double[3];
    Arrays.setAll(
        steps,
        at -> Math.hypot(toSpace.get(0, at), Math.hypot(toSpace.get(1, at), toSpace.get(2, at))));
    Affine rest =
        new Affine((row, column) -> column == SHIFT ? 0 : toSpace.get(row, column) / steps[column]);
    Affine back = rest.inverse();
    Calibration calibration = units;
    for (int row = 0; row < 3; row++) {
      Axis axis = Axis.SPATIAL.get(row);
      double origin =
          back.apply(row, toSpace.get(0, SHIFT), toSpace.get(1, SHIFT), toSpace.get(2, SHIFT));
      if (!Double.isFinite(origin)) {
        return Optional.empty();
      }
      calibration =
          calibration.with(axis, new Spacing(steps[row], origin + 0.0, units.get(axis).physical()));
    }
    return Optional.of(new Split(calibration, rest));
  }
}
