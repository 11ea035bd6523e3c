package org.ziggurat.format.dicom;

import java.util.Optional;

/**
 * How a plane is turned.
 *
 * @param across the direction in which its columns count up
 * @param down the direction in which its rows do
 */
record PlaneAxes(Vector3 across, Vector3 down) {
  /** Over a plane of 500 pixels, this moves one by half its width. */
  private static final double TOLERANCE = 1e-3;

  /** From six direction cosines; nothing unless they are about at right angles. */
  static Optional<PlaneAxes> of(DicomItem item, DicomTag tag) {
    PlaneAxes axes =
        new PlaneAxes(Vector3.of(item, tag, 0).unit(), Vector3.of(item, tag, 3).unit());
    return Optional.of(axes).filter(_ -> Math.abs(axes.across.dot(axes.down)) < 0.1);
  }

  Vector3 normal() {
    return across.cross(down).unit();
  }

  boolean isLike(PlaneAxes other) {
    return across.minus(other.across).length() < TOLERANCE
        && down.minus(other.down).length() < TOLERANCE;
  }

  /** How long a move is, leaving out its part along the normal. */
  double withinPlane(Vector3 move) {
    return Math.hypot(move.dot(across), move.dot(down));
  }
}
