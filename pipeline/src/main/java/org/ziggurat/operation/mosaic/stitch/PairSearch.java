package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Where to look for the match of two neighbours.
 *
 * @param isWide whether the stated overlap may be far from the real one
 * @param movesInZ false if z is no direction in space
 */
record PairSearch(Neighbours pair, boolean isWide, boolean movesInZ) {
  /** The most voxels in one transform, which bounds a thread's memory. */
  static final long MOST_VOXELS = 1 << 21;

  /** Of a long overlap, so much of the middle is tried first. That is usually enough. */
  private static final long FIRST_LENGTH = 256;

  private static final int MOST_WINDOWS = 8;
  private static final double WIDE_SHARE = 0.3;

  /** Parts of the overlap to compare, the likeliest first. */
  List<Box> windows() {
    Box overlap = pair.overlap();
    Coords size = fitting(overlap.shape());
    Coords counts = overlap.shape().floorDiv(size);
    Coords centre = overlap.min().plus(overlap.max());
    Coords corner = centred(overlap, counts.times(size)).min();
    List<Box> windows = new ArrayList<>();
    Box.of(counts)
        .positions()
        .forEach(index -> windows.add(Box.cell(index, size).translate(corner)));
    windows.sort(
        Comparator.comparingLong(
            window -> {
              Coords away = window.min().plus(window.max()).minus(centre);
              return Math.abs(away.z()) + Math.abs(away.y()) + Math.abs(away.x());
            }));
    int count = Math.min(windows.size(), MOST_WINDOWS);
    List<Box> chosen = new ArrayList<>();
    Axis along = pair.across() == Axis.X ? Axis.Y : Axis.X;
    if (size.z() == 1 && size.get(along) > 2 * FIRST_LENGTH) {
      chosen.add(centred(overlap, size.with(along, FIRST_LENGTH)));
    }
    for (int i = 0; i < count; i++) {
      chosen.add(windows.get(i * windows.size() / count));
    }
    return chosen;
  }

  /** What to read of a tile for a window, with room for an overlap that is wider than stated. */
  Box around(Box window, Box place) {
    Coords margin = Coords.ZEROS.with(pair.across(), margin());
    return new Box(window.min().minus(margin), window.max().plus(margin)).intersect(place);
  }

  /** How far the stage may be off, on each axis. */
  Coords reach() {
    Coords tile = pair.first().shape().min(pair.second().shape());
    double side = (double) Math.max(tile.y(), tile.x());
    double width = (double) pair.overlap().shape().get(pair.across());
    long inPlane =
        (long) (isWide ? WIDE_SHARE * side : Math.clamp(width, 0.08 * side, 0.15 * side));
    return new Coords(0, 0, movesInZ ? tile.z() / 3 : 0, inPlane, inPlane);
  }

  private long margin() {
    Axis axis = pair.across();
    long usual = Math.max(pair.overlap().shape().get(axis) / 4, axis == Axis.Z ? 2 : 16);
    return isWide
        ? Math.max(usual, (long) (WIDE_SHARE * (double) pair.first().shape().get(axis)))
        : usual;
  }

  /** Halves the longest side until the transform fits. The side across is the last to be cut. */
  private Coords fitting(Coords overlap) {
    Coords size = overlap;
    while (transformOf(size).volume() > MOST_VOXELS && !size.equals(Coords.ONES)) {
      Coords now = size;
      Axis longest =
          Collections.max(
              Axis.SPATIAL,
              Comparator.comparingDouble(
                  axis ->
                      (double) (now.get(axis) - 1)
                          * (axis == Axis.Z ? 4 : 1)
                          / (axis == pair.across() ? 4 : 1)));
      size = size.with(longest, PhaseCorrelation.padded(size.get(longest)) / 2);
    }
    return size;
  }

  private Coords transformOf(Coords window) {
    Axis across = pair.across();
    int sides = window.get(across) < pair.overlap().shape().get(across) ? 2 : 1;
    Coords read = window.plus(Coords.ZEROS.with(across, sides * margin()));
    return Coords.of(axis -> PhaseCorrelation.padded(read.get(axis)));
  }

  private static Box centred(Box outer, Coords size) {
    return Box.at(outer.min().plus(outer.shape().minus(size).floorDiv(Coords.of(_ -> 2))), size);
  }
}
