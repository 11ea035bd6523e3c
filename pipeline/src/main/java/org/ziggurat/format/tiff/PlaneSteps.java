package org.ziggurat.format.tiff;

import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;

/** Finds the steps along t and z that the planes' own times and positions show. */
final class PlaneSteps {
  /** How far, in steps, a plane may lie from where an even spacing puts it. */
  private static final double TOLERANCE = 0.05;

  private PlaneSteps() {}

  /** The image with these planes, and with their steps where it has none of its own. */
  static ImageInfo withPlanes(ImageInfo info, PlaneTable planes) {
    Calibration calibration = info.calibration();
    if (!calibration.t().physical()) {
      calibration = calibration.with(Axis.T, Spacing.of(planes.evenTimeStep(info.shape().t())));
    }
    if (!calibration.z().physical() && !planes.hasStageUnits()) {
      double[] depths =
          IntStream.range(0, planes.size())
              .filter(row -> planes.plane(row).t() == 0 && planes.plane(row).c() == 0)
              .mapToDouble(row -> planes.get(row, Column.POSITION_Z))
              .toArray();
      if (depths.length == info.shape().z()) {
        calibration = calibration.with(Axis.Z, Spacing.of(evenStep(depths)));
      }
    }
    return info.withCalibration(calibration).withMetadata(m -> m.planes(planes));
  }

  /** The distance between evenly spaced values, which may rise or fall; otherwise NaN. */
  static double evenStep(double[] values) {
    if (values.length < 2) {
      return Double.NaN;
    }
    double step = (values[values.length - 1] - values[0]) / (values.length - 1);
    return IntStream.range(0, values.length)
            .allMatch(i -> Math.abs(values[i] - values[0] - i * step) <= TOLERANCE * Math.abs(step))
        ? Math.abs(step)
        : Double.NaN;
  }
}
