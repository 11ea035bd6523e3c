package org.ziggurat.settings;

import java.util.Locale;

/** How the planes of a stack become one. */
public enum Projection {
  /** The largest value. NaN is passed over. */
  MAX,
  /** The mean, in the stack's own type. Integers round to the nearest, with ties to even. */
  MEAN,
  /** The sum, in a type that is wide enough for it. */
  SUM;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
