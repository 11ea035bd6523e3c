package org.ziggurat.operation.mosaic.stitch;

import org.ziggurat.image.Coords;

/**
 * Where the overlap of two neighbours matches best.
 *
 * @param correction what to add to the stage's offset between them
 * @param correlation of their detail there
 * @param samples how many independent ones the correlation rests on
 * @param significance by how many standard deviations it stands out from chance
 */
record Match(Coords correction, double correlation, double samples, double significance) {
  static final Match NONE = new Match(Coords.ZEROS, 0, 0, 0);

  private static final double LEAST_CORRELATION = 0.3;

  /** The best of the many thousand shifts of two unrelated overlaps reaches about 4.5. */
  private static final double LEAST_SIGNIFICANCE = 6;

  private static final double CLEAR_CORRELATION = 0.7;

  boolean isTrusted() {
    return correlation >= LEAST_CORRELATION && significance >= LEAST_SIGNIFICANCE;
  }

  /** Whether looking at more of the overlap would be a waste. */
  boolean isClear() {
    return correlation >= CLEAR_CORRELATION && significance >= 1.5 * LEAST_SIGNIFICANCE;
  }

  Match movedBy(Coords step) {
    return new Match(correction.plus(step), correlation, samples, significance);
  }

  Match orBetter(Match other) {
    if (isTrusted() != other.isTrusted()) {
      return isTrusted() ? this : other;
    }
    return other.significance > significance ? other : this;
  }
}
