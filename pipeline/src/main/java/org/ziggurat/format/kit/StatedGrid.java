package org.ziggurat.format.kit;

import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/**
 * Where a file says that its voxels lie.
 *
 * @param rest what the calibration cannot say, such as a mirror; it acts on calibrated positions
 */
public record StatedGrid(Calibration calibration, Affine rest) {
  public static final StatedGrid NONE = new StatedGrid(Calibration.NONE, Affine.IDENTITY);

  /** With voxel i of an axis at {@code origin + i * step}. A negative step in space is a mirror. */
  public StatedGrid with(Axis axis, double step, double origin, String unit) {
    int row = Axis.SPATIAL.indexOf(axis);
    if (row < 0 || !(step < 0) || Double.isInfinite(step)) {
      return new StatedGrid(calibration.with(axis, Spacings.of(axis, step, origin, unit)), rest);
    }
    return new StatedGrid(
        calibration.with(axis, Spacings.of(axis, -step, 0 - origin, unit)),
        rest.with(row, row, -1));
  }

  /** This grid, followed by a map of its positions; nothing if that flattens space. */
  public Optional<StatedGrid> then(Affine map) {
    return Transform.split(calibration.toAffine().then(rest).then(map), calibration)
        .map(split -> new StatedGrid(split.calibration(), split.rest()));
  }

  /** An image that lies on this grid. */
  public ImageInfo applyTo(ImageInfo image) {
    ImageInfo calibrated = image.withCalibration(calibration);
    return rest.equals(Affine.IDENTITY)
        ? calibrated
        : calibrated.withMetadata(
            metadata -> metadata.transforms(List.of(new Transform("", rest))));
  }

  /** A map from twelve numbers: the rows of x, y and z, each with three factors and a shift. */
  public static Optional<Affine> affineWithXFirst(List<Double> rows) {
    if (rows.size() != 12 || !rows.stream().allMatch(Double::isFinite)) {
      return Optional.empty();
    }
    return Optional.of(withAxesReversed(Affine.of(rows)));
  }

  /** Turns a map of x,y,z into the same one of z,y,x, or back. */
  public static Affine withAxesReversed(Affine map) {
    return new Affine(
        (row, column) -> map.get(2 - row, column == Affine.SHIFT ? column : 2 - column));
  }
}
