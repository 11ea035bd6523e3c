package org.ziggurat.format.picture;

import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;

/**
 * How a picture's stored pixels are turned upright: its rows and columns are reversed first, and
 * then exchanged. The constants are in the order of EXIF's values 1 to 8, and are named as there,
 * by the sides of the upright picture at which the first row and the first column lie.
 */
enum Orientation {
  TOP_LEFT(false, false, false),
  TOP_RIGHT(false, true, false),
  BOTTOM_RIGHT(true, true, false),
  BOTTOM_LEFT(true, false, false),
  LEFT_TOP(false, false, true),
  RIGHT_TOP(true, false, true),
  RIGHT_BOTTOM(true, true, true),
  LEFT_BOTTOM(false, true, true);

  private final boolean reversesY;
  private final boolean reversesX;
  private final boolean transposes;

  Orientation(boolean reversesY, boolean reversesX, boolean transposes) {
    this.reversesY = reversesY;
    this.reversesX = reversesX;
    this.transposes = transposes;
  }

  /** As viewers do, takes any other value for 1. */
  static Orientation of(int exifValue) {
    return exifValue >= 1 && exifValue <= 8 ? values()[exifValue - 1] : TOP_LEFT;
  }

  /** Turns a stored shape into the upright one, or the reverse. */
  Coords turn(Coords shape) {
    return transposes ? shape.with(Axis.Y, shape.x()).with(Axis.X, shape.y()) : shape;
  }

  Calibration turn(Calibration stored) {
    return transposes ? stored.with(Axis.Y, stored.x()).with(Axis.X, stored.y()) : stored;
  }

  /**
   * Where the stored pixels that a block wants go in it.
   *
   * @param wanted with the image's t, c and z, but the stored y and x
   * @param origin the index in the block that the first wanted channel's pixel 0, 0 would have
   */
  record Placement(Box wanted, long origin, long strideC, long strideY, long strideX) {
    /** The index in the block of a wanted pixel. */
    long indexOf(long c, long y, long x) {
      return origin + (c - wanted.min().c()) * strideC + y * strideY + x * strideX;
    }
  }

  /** Places a picture in a block, given where the upright picture lies in the image. */
  Placement place(Box upright, Block into) {
    Box shared = upright.intersect(into.box());
    Coords size = turn(upright.shape());
    Box wanted = new Box(turn(shared.min()), turn(shared.max()));
    long row = into.box().shape().x();
    long strideY = transposes ? 1 : row;
    long strideX = transposes ? row : 1;
    long origin =
        into.offsetOf(shared.min()) / into.type().bytes()
            - wanted.min().y() * strideY
            - wanted.min().x() * strideX;
    if (reversesY) {
      wanted = wanted.with(Axis.Y, size.y() - wanted.max().y(), size.y() - wanted.min().y());
      origin += (size.y() - 1) * strideY;
      strideY = -strideY;
    }
    if (reversesX) {
      wanted = wanted.with(Axis.X, size.x() - wanted.max().x(), size.x() - wanted.min().x());
      origin += (size.x() - 1) * strideX;
      strideX = -strideX;
    }
    return new Placement(
        wanted, origin, into.box().shape().indexOf(new Coords(0, 1, 0, 0, 0)), strideY, strideX);
  }
}
