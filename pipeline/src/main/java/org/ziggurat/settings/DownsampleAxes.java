package org.ziggurat.settings;

import java.util.Locale;

/** Which axes are halved from one level to the next. An axis of size 1 never is. */
public enum DownsampleAxes {
  /** Halves y and x, and z whenever its voxel is under twice theirs. */
  AUTO,
  XY,
  XYZ;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
