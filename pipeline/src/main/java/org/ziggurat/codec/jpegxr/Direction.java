package org.ziggurat.codec.jpegxr;

/** The neighbour that coefficients are predicted from. */
enum Direction {
  LEFT,
  ABOVE,
  NEITHER;

  /** The direction along which the picture changes less than a quarter as much as the other. */
  static Direction ofLeastChange(int across, int down) {
    if (4 * down < across) {
      return ABOVE;
    }
    return 4 * across < down ? LEFT : NEITHER;
  }
}
