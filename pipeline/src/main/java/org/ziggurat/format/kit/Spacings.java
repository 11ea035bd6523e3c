package org.ziggurat.format.kit;

import java.util.function.ToDoubleFunction;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/** Makes calibration from the numbers and units in a file. */
public final class Spacings {
  private Spacings() {}

  /** A unit that does not measure this axis, such as {@code pixel}, leaves the numbers unitless. */
  public static Spacing of(Axis axis, double step, double origin, String unit) {
    boolean physical = !Double.isNaN(convert(axis, 1, unit));
    double size = physical ? convert(axis, step, unit) : step;
    double start = physical ? convert(axis, origin, unit) : origin;
    return size > 0 && Double.isFinite(size)
        ? new Spacing(size, Double.isFinite(start) ? start : 0, physical)
        : Spacing.UNKNOWN;
  }

  /** The calibration of a level, given its downsampling factor along each of z, y and x. */
  public static Calibration reduced(Calibration base, ToDoubleFunction<Axis> factors) {
    Calibration level = base;
    for (Axis axis : Axis.SPATIAL) {
      Spacing fine = base.get(axis);
      double factor = factors.applyAsDouble(axis);
      double step = fine.step() * factor;
      double origin = fine.origin() + (factor - 1) / 2 * fine.step();
      if (step > 0 && Double.isFinite(step) && Double.isFinite(origin)) {
        level = level.with(axis, new Spacing(step, origin, fine.physical()));
      }
    }
    return level;
  }

  /** The description of a stored level: the same field of view in fewer voxels. */
  public static ImageInfo downsampled(ImageInfo full, Coords shape) {
    Calibration calibration =
        reduced(
            full.calibration(), axis -> (double) full.shape().get(axis) / (double) shape.get(axis));
    return full.withShape(shape).withCalibration(calibration);
  }

  /** A spacing with a stage position as its origin, if both are known. */
  public static Spacing withOrigin(Spacing spacing, double origin) {
    return spacing.physical() && Double.isFinite(origin) ? spacing.withOrigin(origin) : spacing;
  }

  private static double convert(Axis axis, double value, String unit) {
    return axis == Axis.T ? Units.seconds(value, unit) : Units.micrometres(value, unit);
  }
}
