package org.ziggurat.operation.mosaic.stitch;

import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/**
 * The part of the stage's error that is proportional to its travel in y and x, as a turned camera,
 * a tilted slide or a wrong pixel size cause it. It tells where a blank tile's neighbour lies.
 */
final class StageDrift {
  private static final int FEWEST_PAIRS = 3;

  private final double[] perY = new double[3];
  private final double[] perX = new double[3];

  /** Fits each axis, and takes the fit only where it explains most of the corrections. */
  StageDrift(List<Coords> offsets, List<Coords> corrections) {
    for (int row = 0; row < 3 && offsets.size() >= FEWEST_PAIRS; row++) {
      double yy = 0;
      double yx = 0;
      double xx = 0;
      double cy = 0;
      double cx = 0;
      double cc = 0;
      for (int i = 0; i < offsets.size(); i++) {
        double y = (double) offsets.get(i).y();
        double x = (double) offsets.get(i).x();
        double c = (double) corrections.get(i).get(Axis.SPATIAL.get(row));
        yy += y * y;
        yx += y * x;
        xx += x * x;
        cy += c * y;
        cx += c * x;
        cc += c * c;
      }
      // Keeps the fit at 0 along a direction in which nothing was measured.
      double ridge = 1e-3 * (yy + xx) + 1;
      double determinant = (yy + ridge) * (xx + ridge) - yx * yx;
      double a = (cy * (xx + ridge) - cx * yx) / determinant;
      double b = (cx * (yy + ridge) - cy * yx) / determinant;
      if (a * cy + b * cx > 0.75 * cc) {
        perY[row] = a;
        perX[row] = b;
      }
    }
  }

  /** The correction to expect along z, y or x, which are 0, 1 and 2. */
  double expected(int axis, Coords offset) {
    return perY[axis] * (double) offset.y() + perX[axis] * (double) offset.x();
  }
}
