package org.ziggurat.settings;

import java.util.Locale;

/** How a transform finds a value between voxels. Outside the image, every voxel is zero. */
public enum Interpolation {
  /** The nearest voxel, and the later one on a tie. */
  NEAREST,
  /** A straight line between neighbours, along each axis. */
  LINEAR,
  /** The cubic B-spline that passes through every voxel. */
  CUBIC;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
