package org.ziggurat.viewer;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/**
 * One of a crop's nine handles. Those on its outline move their edges, and the middle one moves it.
 *
 * @param across -1 for the left edge, 1 for the right, and 0 for neither
 * @param down likewise, for the top and the bottom
 */
record CropHandle(int across, int down) {
  /** With the middle one last, so that a tiny crop can still be enlarged. */
  static final List<CropHandle> ALL =
      List.of(
          new CropHandle(1, 1),
          new CropHandle(-1, -1),
          new CropHandle(1, -1),
          new CropHandle(-1, 1),
          new CropHandle(1, 0),
          new CropHandle(-1, 0),
          new CropHandle(0, 1),
          new CropHandle(0, -1),
          new CropHandle(0, 0));

  Point2D onScreen(Box crop, Plane plane, Viewport view) {
    return new Point2D(
        view.toX(place(crop, plane.across(), across)), view.toY(place(crop, plane.down(), down)));
  }

  private static double place(Box crop, Axis axis, int side) {
    return (double) crop.min().get(axis) + (double) crop.shape().get(axis) * (side + 1) / 2;
  }

  /** The crop after a drag of so many voxels. It stays in the image, and keeps a voxel. */
  Box dragged(Box crop, Plane plane, long columns, long rows, Coords image) {
    return dragged(
        dragged(crop, plane.across(), across, columns, image), plane.down(), down, rows, image);
  }

  private Box dragged(Box crop, Axis axis, int side, long by, Coords image) {
    long from = crop.min().get(axis);
    long to = crop.max().get(axis);
    if (across == 0 && down == 0) {
      long shift = Math.clamp(by, -from, image.get(axis) - to);
      return crop.with(axis, from + shift, to + shift);
    }
    return crop.with(
        axis,
        side < 0 ? Math.clamp(from + by, 0, to - 1) : from,
        side > 0 ? Math.clamp(to + by, from + 1, image.get(axis)) : to);
  }

  Cursor cursor() {
    if (across == 0) {
      return down == 0 ? Cursor.MOVE : Cursor.V_RESIZE;
    }
    if (down == 0) {
      return Cursor.H_RESIZE;
    }
    if (down < 0) {
      return across < 0 ? Cursor.NW_RESIZE : Cursor.NE_RESIZE;
    }
    return across < 0 ? Cursor.SW_RESIZE : Cursor.SE_RESIZE;
  }
}
