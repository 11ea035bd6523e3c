package org.ziggurat.settings;

import java.util.Locale;

/** How a window of up to 2×2×2 voxels becomes one. A window covers only voxels that exist. */
public enum Downsample {
  /** The mean: exact in integers, with ties to even. NaN spreads. */
  MEAN,
  /** The commonest value, and the smallest of those on a tie. NaN is one value, the largest. */
  MODE,
  /** The largest value. NaN is passed over, so a window of nothing else gives minus infinity. */
  MAX,
  /** The window's first voxel. */
  NEAREST;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
