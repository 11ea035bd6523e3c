package org.ziggurat.settings;

import java.util.Locale;

/** What a fused image holds where tiles overlap. */
public enum Blend {
  /** The last tile's voxels, unchanged. */
  NONE,
  /** A mean, in which each tile's weight falls towards its edges. */
  FEATHER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
