package org.ziggurat.settings;

import java.util.List;
import java.util.Locale;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/**
 * How a stage's axes lie to the camera's. Any swap comes first, so a flip names the image's axis.
 * It moves the tiles, and leaves their pixels alone.
 */
public enum StageAxes {
  SAME(false, 1, 1),
  FLIP_X(false, 1, -1),
  FLIP_Y(false, -1, 1),
  FLIP_XY(false, -1, -1),
  SWAP(true, 1, 1),
  SWAP_FLIP_X(true, 1, -1),
  SWAP_FLIP_Y(true, -1, 1),
  SWAP_FLIP_XY(true, -1, -1);

  private final boolean swaps;
  private final int signY;
  private final int signX;

  StageAxes(boolean swaps, int signY, int signX) {
    this.swaps = swaps;
    this.signY = signY;
    this.signX = signX;
  }

  /** Positions on the stage, as positions along the image's axes. */
  public List<Coords> apply(List<Coords> positions) {
    return positions.stream()
        .map(
            at ->
                at.with(Axis.Y, signY * (swaps ? at.x() : at.y()))
                    .with(Axis.X, signX * (swaps ? at.y() : at.x())))
        .toList();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
