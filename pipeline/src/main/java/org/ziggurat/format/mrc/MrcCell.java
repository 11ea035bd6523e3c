package org.ziggurat.format.mrc;

import java.util.Arrays;
import java.util.List;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.VolumePlacement;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/** The voxel size and the place of a map, from its unit cell. The header is in ångströms. */
final class MrcCell {
  private static final int IMOD_USUAL_ORIGIN = 4;

  private MrcCell() {}

  /** The step along columns, rows or sections in ångströms; NaN if the cell is empty. */
  static double step(MrcHeader header, int axis) {
    int along = header.cellAxis(axis);
    // The cell is a float, so the quotient has no more digits than one.
    double step =
        HeaderFields.decimal(
            (float) (header.real(40 + 4 * along) / header.bytes().getInt(28 + 4 * along)));
    return step > 0 && Double.isFinite(step) ? step : Double.NaN;
  }

  /**
   * The image in its cell. Its axes stay as they are stored, so that a map whose sections do not
   * run along the cell's z, or whose cell is oblique, gets a transform.
   *
   * @param hasDepth whether the sections are slices of one volume
   */
  static ImageInfo place(MrcHeader header, ImageInfo info, boolean hasDepth) {
    double[] steps = new double[3];
    Arrays.setAll(steps, axis -> axis < 2 || hasDepth ? step(header, axis) / 1e4 : Double.NaN);
    ImageInfo sized = info.withCalibration(Calibration.micrometres(steps[2], steps[1], steps[0]));
    double[] origin = origin(header);
    if (Arrays.stream(steps).anyMatch(Double::isNaN)) {
      Calibration plane = sized.calibration();
      return info.withCalibration(
          plane
              .with(Axis.Y, Spacings.withOrigin(plane.y(), origin[1]))
              .with(Axis.X, Spacings.withOrigin(plane.x(), origin[0])));
    }
    // Crystallographers count the first voxel in steps; microscopists state its position.
    boolean hasOrigin = Arrays.stream(origin).anyMatch(part -> part != 0);
    double[][] edges = edges(header);
    double[][] columns = {new double[3], new double[3], new double[3], origin};
    for (int axis = 0; axis < 3; axis++) {
      for (int row = 0; row < 3; row++) {
        columns[axis][row] = edges[header.cellAxis(axis)][row] * steps[axis];
        origin[row] += hasOrigin ? 0 : columns[axis][row] * header.bytes().getInt(16 + 4 * axis);
      }
    }
    return VolumePlacement.apply(
        sized, List.of(new Transform("cell", VolumePlacement.mapOf(columns))), "");
  }

  /** In micrometres. Files without the signature have other fields there; IMOD's is negated. */
  private static double[] origin(MrcHeader header) {
    boolean isNegated =
        MrcModes.isFromImod(header) && (MrcModes.imodFlags(header) & IMOD_USUAL_ORIGIN) == 0;
    double[] origin = new double[3];
    if (MrcHeader.hasSignature(header.bytes())) {
      Arrays.setAll(origin, axis -> header.real(196 + 4 * axis) / (isNegated ? -1e4 : 1e4) + 0.0);
    }
    return Arrays.stream(origin).allMatch(Double::isFinite) ? origin : new double[3];
  }

  /** The directions of the cell's edges, with a along x and b in the plane of x and y. */
  private static double[][] edges(MrcHeader header) {
    double[] cos = new double[3];
    Arrays.setAll(
        cos,
        i -> {
          double degrees = header.real(52 + 4 * i);
          return degrees > 0 && degrees < 180 ? Math.sin(Math.toRadians(90 - degrees)) : 0;
        });
    double sinGamma = Math.sqrt(1 - cos[2] * cos[2]);
    double cy = (cos[0] - cos[1] * cos[2]) / sinGamma;
    return new double[][] {
      {1, 0, 0}, {cos[2], sinGamma, 0}, {cos[1], cy, Math.sqrt(1 - cos[1] * cos[1] - cy * cy)}
    };
  }
}
