package org.ziggurat.operation.affine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.ReadPattern;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * Sizes the cache, and predicts the reading that remains.
 *
 * <p>The output is computed in nested <em>runs</em>: a tile, a row of tiles, and so on up to the
 * whole volume. A cache that holds the footprint of one kind of run reads each cell at most once in
 * each such run. The prediction errs on the high side, since it ignores cells that remain from the
 * run before.
 */
final class CacheSizer {
  private static final int SAMPLES = 128;
  private static final int STEPS_IN_FLIGHT = 3;
  private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

  /** A smaller saving than this is not worth a larger cache. */
  private static final double WORTH_SAVING = 1.001;

  /** Less re-reading than this is not worth a cache that takes the whole budget. */
  private static final double WORTH_ALL_MEMORY = 1.05;

  /** A cache's capacity in cells, and how many times the source is then read. */
  record Choice(long cells, double readFactor) {}

  private final Sampling sampling;
  private final CacheGrid cells;
  private final Coords volume;

  CacheSizer(Sampling sampling, CacheGrid cells, Coords volume) {
    this.sampling = sampling;
    this.cells = cells;
    this.volume = volume;
  }

  /**
   * The cache also gets room, if there is any, for threads to run ahead of one that has stalled.
   */
  Choice choose(Coords tile, ReadPattern pattern, long mostCells) {
    Choice least = least(tile, pattern, mostCells);
    Coords step = pattern.shapes().get(1).min(volume);
    long ahead = pattern.threads() == 1 ? 0 : STEPS_IN_FLIGHT * cellsOf(step);
    return new Choice(
        Math.min(least.cells + ahead, Math.min(mostCells, cells.count())), least.readFactor);
  }

  private Choice least(Coords tile, ReadPattern pattern, long mostCells) {
    Coords read = pattern.shapes().getFirst().min(volume);
    Coords run = tile.min(read);
    // With no cache, each channel of a cell is read by itself.
    Coords cell = cells.voxelsOf(Box.of(Coords.ONES)).shape();
    long together = cell.t() * cell.c();
    Choice best = new Choice(0, readFactor(run) * (double) together);
    List<Coords> runs = new ArrayList<>(List.of(run));
    for (Coords nest : Stream.concat(pattern.shapes().stream(), Stream.of(volume)).toList()) {
      for (Axis axis : Axis.SPATIAL.reversed()) {
        run = run.with(axis, Math.clamp(nest.get(axis), run.get(axis), volume.get(axis)));
        // Only an order that is known finishes a row, and then a plane, of smaller boxes.
        if ((pattern.isXFastest() || axis == Axis.Z) && !run.equals(runs.getLast())) {
          runs.add(run);
        }
      }
    }
    for (Coords each : runs) {
      long others = (pattern.threads() - 1) * cellsOf(each.min(read));
      long needed = Math.min(cells.count(), cellsOf(each) + others);
      if (needed > mostCells) {
        // A cache that is too small for this run still saves part of the reading.
        return best.readFactor > readFactor(volume) * WORTH_ALL_MEMORY
            ? new Choice(mostCells, best.readFactor)
            : best;
      }
      double factor = readFactor(each);
      best =
          factor * WORTH_SAVING < best.readFactor || best.cells == 0
              ? new Choice(needed, factor)
              : best;
    }
    return best;
  }

  private long cellsOf(Coords run) {
    return cells.mostTouchedBy(sampling.largestFootprint(run));
  }

  /** Adds up the cells under each run, or under an even spread of them if there are many. */
  private double readFactor(Coords run) {
    Coords grid = volume.ceilDiv(run);
    long count = grid.volume();
    long samples = Math.min(count, SAMPLES);
    double voxels = 0;
    for (long i = 0; i < samples; i++) {
      long index =
          samples == count
              ? i
              : (long)
                  (((double) i + (double) i * GOLDEN_RATIO % 1)
                      * (double) count
                      / (double) samples);
      Box box = Box.cell(grid.positionOf(index), run).intersect(Box.of(volume));
      voxels += spatialVolume(cells.voxelsOf(cells.touchedBy(sampling.footprint(box))));
    }
    return voxels / (double) samples * (double) count / spatialVolume(cells.bounds());
  }

  private static double spatialVolume(Box box) {
    Coords shape = box.shape();
    return (double) shape.z() * (double) shape.y() * (double) shape.x();
  }
}
