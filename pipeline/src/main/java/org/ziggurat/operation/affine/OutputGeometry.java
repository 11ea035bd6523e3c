package org.ziggurat.operation.affine;

import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/**
 * The grid of a transform's output, and where the source lies in it.
 *
 * @param toOutput maps source voxels to output voxels
 * @param shape of one output volume
 * @param calibration the output's, along z, y and x
 */
record OutputGeometry(Affine toOutput, Coords shape, Calibration calibration) {
  /** The same output, from voxels that {@code toSource} maps to this geometry's source. */
  OutputGeometry from(Affine toSource) {
    return new OutputGeometry(toSource.then(toOutput), shape, calibration);
  }

  /** The same space in fewer voxels. */
  OutputGeometry shrunkTo(Coords smaller) {
    Affine shrink = stretch(shape, smaller);
    Calibration coarse = calibration;
    for (int row = 0; row < 3; row++) {
      Axis axis = Axis.SPATIAL.get(row);
      Spacing fine = calibration.get(axis);
      double step = fine.step() / shrink.get(row, row);
      coarse =
          coarse.with(
              axis, new Spacing(step, fine.origin() + (step - fine.step()) / 2, fine.physical()));
    }
    return new OutputGeometry(toOutput.then(shrink), smaller, coarse);
  }

  /** Maps the voxels of one shape to those of another that covers the same space. */
  static Affine stretch(Coords from, Coords to) {
    return Affine.scaling(
            (double) to.z() / (double) from.z(),
            (double) to.y() / (double) from.y(),
            (double) to.x() / (double) from.x())
        .aboutCorner();
  }

  ImageInfo describe(ImageInfo source) {
    return source
        .withShape(
            new Coords(source.shape().t(), source.shape().c(), shape.z(), shape.y(), shape.x()))
        .withCalibration(calibration.with(Axis.T, source.calibration().t()))
        .withMetadata(
            source.metadata().resampled(toOutput.inverse(), source.shape().z(), shape.z()));
  }
}
