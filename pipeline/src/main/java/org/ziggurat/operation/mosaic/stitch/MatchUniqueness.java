package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Checks that a match is the only one. A gradient matches at every shift, stripes all along their
 * length and a grid at each period, however high the correlation at the best of those shifts is.
 */
final class MatchUniqueness {
  /**
   * The shares of the match's correlation that tie with it: on a ridge, and on another peak. They
   * are short of 1 because a pattern seldom repeats after whole pixels.
   */
  private static final double RIDGE_SHARE = 0.93;

  private static final double PEAK_SHARE = 0.8;

  /** A smaller lead, in standard deviations, is a tie too. */
  private static final double LEAST_LEAD = 3;

  /** Measuring a rival filters both patches anew, so one that is estimated below this is not. */
  private static final double LIKELY_SHARE = 0.6;

  /** Shifts that are nearer than this in a plane lie on the match's own peak. */
  private static final int NEAREST = 4;

  /** Even blurred detail has changed after so many pixels, unless it is a ridge. */
  private static final int RIDGE_LENGTH = 8;

  private final Patch first;
  private final Patch second;
  private final Match match;
  private final Coords shift;
  private final CrossCorrelation inner;
  private final Map<Coords, Double> measured = new HashMap<>();

  /**
   * @param detail the correlation of the detail in the whole of both raw patches
   * @param match with its whole shift
   */
  MatchUniqueness(Patch first, Patch second, CrossCorrelation detail, Match match) {
    this.first = first;
    this.second = second;
    this.match = match;
    shift = match.correction();
    inner = detail.withoutRims();
  }

  /**
   * Nothing if another shift in the plane does as well. If only z is in doubt, as where all planes
   * look alike, the match keeps the stage's z.
   *
   * @param peaks those of the plain cross-correlation
   */
  Optional<Match> judge(List<Coords> peaks, long statedZ) {
    if (peaks.stream().anyMatch(peak -> isApart(peak) && ties(peak, PEAK_SHARE)) || isOnRidge()) {
      return Optional.empty();
    }
    Coords level = shift.with(Axis.Z, statedZ);
    boolean isLevel = shift.z() != statedZ && ties(level, 1);
    return Optional.of(isLevel ? match.movedBy(level.minus(shift)) : match);
  }

  private boolean isApart(Coords other) {
    return length(other.minus(shift)) >= NEAREST;
  }

  private boolean ties(Coords other, double share) {
    return isLikely(other)
        && (measure(other) >= share * match.correlation()
            || CrossCorrelation.lead(match.correlation(), measure(other), match.samples())
                < LEAST_LEAD);
  }

  /** Follows the direction in which the correlation falls least, by doubling a step. */
  private boolean isOnRidge() {
    Coords step = bestStep(Coords.ZEROS, 1);
    while (length(step) < RIDGE_LENGTH && isLikely(shift.plus(step))) {
      step = bestStep(step.plus(step), 2 * length(step));
    }
    return length(step) == RIDGE_LENGTH
        && (ties(shift.plus(step), RIDGE_SHARE) || ties(shift.minus(step), RIDGE_SHARE));
  }

  /** Of the steps of some length that lie at or beside a given one, the best. */
  private Coords bestStep(Coords near, long length) {
    List<Coords> steps = new ArrayList<>();
    Box.at(near.minus(new Coords(0, 0, 0, 1, 1)), Coords.zyx(1, 3, 3))
        .positions()
        .forEach(steps::add);
    return steps.stream()
        .filter(step -> length(step) == length)
        .max(Comparator.comparingDouble(step -> estimate(shift.plus(step))))
        .orElseThrow();
  }

  private boolean isLikely(Coords other) {
    return estimate(other) >= LIKELY_SHARE * match.correlation();
  }

  /**
   * The correlation inside the rims is cheap, but tells nothing of a thin overlap, or of a match
   * that only the rims make, as a gradient's is.
   */
  private double estimate(Coords other) {
    boolean isTelling =
        thickness(inner.shared(shift)) >= RIDGE_LENGTH
            && thickness(inner.shared(other)) >= RIDGE_LENGTH
            && inner.at(shift) >= PEAK_SHARE * match.correlation();
    return isTelling ? inner.at(other) : measure(other);
  }

  private double measure(Coords other) {
    Box shared = first.bounds().intersect(second.bounds().translate(other));
    return thickness(shared) < NEAREST
        ? 0
        : measured.computeIfAbsent(
            other, _ -> CrossCorrelation.ofShared(first, second, other).at(Coords.ZEROS));
  }

  private static long thickness(Box box) {
    return box.isEmpty() ? 0 : Math.min(box.shape().y(), box.shape().x());
  }

  private static long length(Coords step) {
    return Math.max(Math.abs(step.y()), Math.abs(step.x()));
  }
}
