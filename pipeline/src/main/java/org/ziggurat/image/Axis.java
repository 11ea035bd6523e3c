package org.ziggurat.image;

import java.util.List;
import java.util.Locale;

/** The five axes, slowest first. */
public enum Axis {
  T,
  C,
  Z,
  Y,
  X;

  /** All five, slowest first. */
  public static final List<Axis> ALL = List.of(values());

  /** The axes that a pyramid may reduce. */
  public static final List<Axis> SPATIAL = List.of(Z, Y, X);

  /** The lower-case name that formats and the command line use. */
  public String letter() {
    return name().toLowerCase(Locale.ROOT);
  }
}
