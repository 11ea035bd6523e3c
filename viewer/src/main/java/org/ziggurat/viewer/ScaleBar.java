package org.ziggurat.viewer;

import java.math.BigDecimal;
import org.ziggurat.image.Spacing;

/**
 * A bar of a round length.
 *
 * @param pixels its length on the screen
 */
record ScaleBar(double pixels, String label) {
  private static final double MOST_PIXELS = 120;

  /** Without a calibration, the bar counts voxels. */
  static ScaleBar of(Spacing spacing, double zoom) {
    double unitsPerPixel = (spacing.physical() ? spacing.step() : 1) / zoom;
    double most = MOST_PIXELS * unitsPerPixel;
    int power = (int) Math.floor(Math.log10(most));
    double lead = most / Math.pow(10, power);
    BigDecimal length = BigDecimal.valueOf(lead >= 5 ? 5 : lead >= 2 ? 2 : 1, -power);
    String label;
    if (!spacing.physical()) {
      label = length.toPlainString() + " px";
    } else if (power >= 3) {
      label = length.movePointLeft(3).stripTrailingZeros().toPlainString() + " mm";
    } else if (power < 0) {
      label = length.movePointRight(3).toPlainString() + " nm";
    } else {
      label = length.toPlainString() + " µm";
    }
    return new ScaleBar(length.doubleValue() / unitsPerPixel, label);
  }
}
