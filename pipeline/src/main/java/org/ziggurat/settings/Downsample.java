package org.ziggurat.settings;

import java.util.Locale;

/** How a window of up to 2×2×2 voxels becomes one. A window covers only voxels that exist. */
public enum Downsample {
  /** The mean: exact in integers, with ties to even. NaN spreads. */
  MEAN,
  /** The commonest value, and the smallest of those on a tie. */
  MODE,
  /** The largest value. NaN counts only where there is nothing else. */
  MAX,
  /** The window's first voxel. */
  NEAREST;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
