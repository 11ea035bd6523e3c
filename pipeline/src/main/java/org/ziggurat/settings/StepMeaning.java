package org.ziggurat.settings;

import java.util.Locale;

/** The two distances that microscopes call the step of a skewed stack. */
public enum StepMeaning {
  /** How far the stage moves from one plane to the next. */
  STAGE,
  /** The gap between two planes, at right angles to them: the stage's step times the sine. */
  PERPENDICULAR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
