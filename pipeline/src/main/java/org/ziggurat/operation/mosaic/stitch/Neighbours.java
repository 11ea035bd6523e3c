package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.ziggurat.format.mosaic.BoxIndex;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Two tiles that share a side, by their numbers and their places.
 *
 * @param across the axis along which they overlap least, and so lie side by side
 */
record Neighbours(int from, int to, Box first, Box second, Axis across) {
  /** Tiles that share less of every side than this meet only at a corner. */
  private static final double LEAST_SIDE = 0.4;

  private static final long THINNEST = 4;

  /** Bounds the work where tiles are heaped on each other. */
  private static final int MOST_PER_TILE = 8;

  /** Pairs of one direction share a size of transform, and nearby ones share decoded tiles. */
  private static final int TILES_PER_RUN = 16;

  /**
   * Every pair, roughly in the order of the tiles. The places are of one channel and time point.
   */
  static List<Neighbours> among(List<Box> places) {
    BoxIndex index = new BoxIndex(places);
    List<Neighbours> pairs = new ArrayList<>();
    for (int to = 0; to < places.size(); to++) {
      List<Neighbours> own = new ArrayList<>();
      for (int from : index.touching(places.get(to))) {
        if (from < to) {
          of(from, to, places.get(from), places.get(to)).ifPresent(own::add);
        }
      }
      own.sort(Comparator.comparingLong(pair -> -pair.overlap().volume()));
      pairs.addAll(own.subList(0, Math.min(own.size(), MOST_PER_TILE)));
    }
    pairs.sort(
        Comparator.<Neighbours>comparingInt(pair -> pair.to / TILES_PER_RUN)
            .thenComparing(Neighbours::across));
    return pairs;
  }

  private static Optional<Neighbours> of(int from, int to, Box first, Box second) {
    Coords shared = first.intersect(second).shape();
    Coords size = first.shape().min(second.shape());
    ToDoubleFunction<Axis> share = axis -> (double) shared.get(axis) / (double) size.get(axis);
    Axis across = Collections.min(Axis.SPATIAL.reversed(), Comparator.comparingDouble(share));
    boolean shareASide =
        Axis.SPATIAL.stream().allMatch(a -> a == across || share.applyAsDouble(a) >= LEAST_SIDE);
    return shareASide && Math.min(shared.y(), shared.x()) >= THINNEST
        ? Optional.of(new Neighbours(from, to, first, second, across))
        : Optional.empty();
  }

  Box overlap() {
    return first.intersect(second);
  }

  /** From the first tile to the second, by the stage. */
  Coords offset() {
    return second.min().minus(first.min());
  }
}
