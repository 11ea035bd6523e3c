package org.ziggurat.operation.mosaic.stitch;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.mosaic.TileCells;
import org.ziggurat.format.mosaic.VoxelRow;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** Reads the overlaps of neighbours, and finds where they match. For one thread. */
final class PairMatcher implements AutoCloseable {
  /**
   * Two patches with three sets of their detail, the voxels and two spectra in complex floats, and
   * one patch as it is stored.
   */
  static final long WORKING_BYTES = PairSearch.MOST_VOXELS * (8 * 4 + 3 * 8 + 8);

  /** A match needs this share of a window, and this many pixels each way, in common. */
  private static final double LEAST_SHARE = 0.15;

  private static final long LEAST_PIXELS = 4;

  private final List<Source> tiles;
  private final TileCells.Loader cells;
  private final int channel;
  private final PhaseCorrelation phases = new PhaseCorrelation();
  private final GrowingBuffer buffer = new GrowingBuffer();
  private final VoxelRow row = new VoxelRow();

  PairMatcher(List<Source> tiles, TileCells cells, int channel) {
    this.tiles = tiles;
    this.cells = cells.newLoader(new ReadMeter());
    this.channel = channel;
  }

  Match match(PairSearch search) {
    Match best = Match.NONE;
    for (Box window : search.windows()) {
      best = best.orBetter(match(search, window));
      if (best.isClear()) {
        break;
      }
    }
    return best;
  }

  private Match match(PairSearch search, Box window) {
    Neighbours pair = search.pair();
    Box inFirst = search.around(window, pair.first());
    Box inSecond = search.around(window, pair.second());
    Patch first = read(pair.from(), inFirst, pair.first());
    Patch second = read(pair.to(), inSecond, pair.second());
    Coords stated = inSecond.min().minus(inFirst.min());
    Box shifts =
        new Box(stated.minus(search.reach()), stated.plus(search.reach()).plus(Coords.ONES));
    Patch firstDetail = first.detail(first.bounds());
    Patch secondDetail = second.detail(second.bounds());
    CrossCorrelation correlation = new CrossCorrelation(firstDetail, secondDetail);
    Predicate<Coords> isPossible =
        shift -> {
          Coords shared = correlation.shared(shift).shape();
          Coords offset = pair.offset().plus(shift).minus(stated);
          // Dust and the camera's own pattern match where the tiles would coincide.
          boolean coincide =
              Math.abs(offset.z()) + Math.abs(offset.y()) + Math.abs(offset.x()) <= 2;
          return shifts.contains(Box.at(shift, Coords.ONES))
              && !coincide
              && Math.min(shared.y(), shared.x()) >= LEAST_PIXELS
              && (double) shared.volume() >= LEAST_SHARE * (double) window.volume();
        };
    PhaseCorrelation.Peaks peaks = phases.peaks(firstDetail, secondDetail, shifts);
    List<Coords> others = peaks.plain().stream().filter(isPossible).toList();
    return peaks.sharp().stream()
        .filter(isPossible)
        .max(Comparator.comparingDouble(correlation::rank))
        .flatMap(peak -> refine(first, second, peak, isPossible))
        .flatMap(
            found ->
                found.isTrusted()
                    ? new MatchUniqueness(first, second, correlation, found)
                        .judge(others, stated.z())
                    : Optional.of(found))
        .map(found -> found.movedBy(Coords.ZEROS.minus(stated)))
        .orElse(Match.NONE);
  }

  /** The match near a peak, with its whole shift. */
  private static Optional<Match> refine(
      Patch first, Patch second, Coords peak, Predicate<Coords> isPossible) {
    CrossCorrelation correlation = CrossCorrelation.ofShared(first, second, peak);
    return climb(correlation, step -> isPossible.test(peak.plus(step)))
        .map(top -> correlation.matchAt(top).movedBy(peak));
  }

  /** The nearest maximum of the correlation; nothing if that lies beyond the possible shifts. */
  private static Optional<Coords> climb(
      CrossCorrelation correlation, Predicate<Coords> isPossible) {
    Coords top = Coords.ZEROS;
    for (Coords last = null; !top.equals(last); ) {
      last = top;
      for (Coords step : Box.at(new Coords(0, 0, -1, -1, -1), Coords.zyx(3, 3, 3)).positions()) {
        Coords next = last.plus(step);
        boolean isTried =
            step.z() == 0 || (step.y() == 0 && step.x() == 0 && isPossible.test(next));
        if (isTried && correlation.at(next) > correlation.at(top)) {
          top = next;
        }
      }
      if (!isPossible.test(top)) {
        return Optional.empty();
      }
    }
    return Optional.of(top);
  }

  private Patch read(int number, Box region, Box place) {
    Source tile = tiles.get(number);
    Box box = region.translate(Coords.ZEROS.minus(place.min())).with(Axis.C, channel, channel + 1L);
    Patch patch = new Patch(box.shape());
    if (isDecodedWhole(tile)) {
      cells.read(number, box, cell -> patch.copyFrom(cell, box, row));
    } else {
      VoxelType type = tile.info().type();
      Block block = new Block(box, type, buffer.take(box.volume() * type.bytes()));
      try (Source.Reader reader = tile.newReader(new ReadMeter())) {
        reader.read(block);
      }
      patch.copyFrom(block, box, row);
    }

    return patch;
  }

  /** Such a tile is worth caching, as each of its sides would else decode it again. */
  private static boolean isDecodedWhole(Source tile) {
    Coords blocks = tile.info().shape().ceilDiv(tile.layout().block());
    return blocks.y() * blocks.x() == 1;
  }

  @Override
  public void close() {
    buffer.close();
    cells.close();
  }
}
