package org.ziggurat.format.dicom;

import java.util.Optional;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/**
 * The part of a slide that a tiled instance shows, in millimetres, with NaN for what is not stated.
 *
 * @param spacingY the distance between rows
 * @param originX where the first pixel is on the glass
 */
record SlideArea(
    int rows, int columns, double spacingY, double spacingX, double originX, double originY) {

  static SlideArea of(DicomInstance file) {
    DicomItem header = file.header();
    DicomItem origin = header.firstItem(DicomTag.MATRIX_ORIGIN);
    int rows = header.integer(DicomTag.TOTAL_ROWS, 0);
    int columns = header.integer(DicomTag.TOTAL_COLUMNS, 0);
    Limits.checkShape(file.path(), Coords.zyx(1, rows, columns));
    return new SlideArea(
        rows,
        columns,
        header.number(DicomTag.PIXEL_SPACING, 0),
        header.number(DicomTag.PIXEL_SPACING, 1),
        origin.number(DicomTag.X_OFFSET),
        origin.number(DicomTag.Y_OFFSET));
  }

  /** Whether both have the same pixels, give or take a few. */
  boolean isSameAs(SlideArea other) {
    return rows == other.rows
        && columns == other.columns
        && !(Math.abs(spacingX / other.spacingX - 1) > 0.01)
        && !(distanceTo(other) > 10 * spacingX);
  }

  /**
   * Whether this is a coarser copy of an area. Levels may be padded to whole tiles, and some
   * converters give them all the same spacing.
   */
  boolean isReductionOf(SlideArea full) {
    double factor = spacingX / full.spacingX;
    boolean isCoarser =
        factor > 1.2 && columns * factor > 0.9 * full.columns && rows * factor > 0.9 * full.rows;
    boolean hasSameShape =
        columns < 0.8 * full.columns
            && Math.abs((double) full.rows * columns / full.columns - rows)
                <= 1 + (double) full.rows / full.columns;
    double extent = Math.max(full.columns * full.spacingX, full.rows * full.spacingY);
    return columns <= full.columns
        && (isCoarser || hasSameShape)
        && !(distanceTo(full) > 0.05 * extent + spacingX);
  }

  /** The size of this reduction without any padding. */
  Coords unpadded(SlideArea full, Coords shape) {
    double factorY = spacingY / full.spacingY;
    double factorX = spacingX / full.spacingX;
    return factorY > 1.2 && factorX > 1.2
        ? shape
            .with(Axis.Y, Math.clamp((long) Math.ceil(full.rows / factorY), 1, rows))
            .with(Axis.X, Math.clamp((long) Math.ceil(full.columns / factorX), 1, columns))
        : shape;
  }

  private double distanceTo(SlideArea other) {
    return Math.hypot(originX - other.originX, originY - other.originY);
  }

  /** Maps positions in the image, from its first pixel, to the glass. Both are in micrometres. */
  Optional<Affine> toGlass(DicomItem header) {
    double x = DicomImages.micrometres(originX);
    double y = DicomImages.micrometres(originY);
    return PlaneAxes.of(header, DicomTag.SLIDE_ORIENTATION)
        .map(axes -> Vector3.basis(new Vector3(0, 0, 1), axes.down(), axes.across()))
        .filter(turn -> spacingX > 0 && Double.isFinite(x + y) && !turn.isSingular())
        .map(turn -> turn.then(Affine.translation(0, y, x)));
  }
}
