package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Tiling;
import org.ziggurat.operation.mosaic.stitch.PositionSolver.Solution;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.StageAxes;

/**
 * Stitches one mosaic. Where few overlaps match along some direction, the stage is doubted: its
 * axes may be flipped or swapped, or the overlap far from the stated one. Each such guess is tried
 * on a sample of pairs, and the best is taken only if it matches many more of them all.
 */
public final class Stitcher {
  /** With this share of the pairs matched in each direction, the stage is believed. */
  private static final double CONVINCING_SHARE = 0.3;

  private static final int SAMPLED_PAIRS = 12;
  private static final double MANY_MORE = 1.5;

  /** A guess must match this share of all pairs, so that a few chance matches turn nothing. */
  private static final double LEAST_SHARE = 0.1;

  private final Tiling tiling;
  private final MatchThreads threads;
  private final boolean movesInZ;

  /**
   * The stitched tiles.
   *
   * @param axes how the stage's axes turned out to lie, compared with the positions given
   */
  public record Stitched(Tiling tiling, StageAxes axes) {}

  /** One way in which the tiles may lie. */
  private record Guess(StageAxes axes, List<Coords> positions, List<PairSearch> searches) {
    List<Neighbours> pairs() {
      return searches.stream().map(PairSearch::pair).toList();
    }
  }

  /** {@code movesInZ} is false if z is no direction in space. */
  public Stitcher(Tiling tiling, int channel, boolean movesInZ, Settings settings) {
    this.tiling = tiling;
    this.movesInZ = movesInZ;
    threads =
        new MatchThreads(
            tiling.tiles().stream().map(tile -> tile.series().image()).toList(), channel, settings);
  }

  /** Reads the overlaps at each tile's first time point. */
  public Stitched stitch() {
    Guess stated = guess(StageAxes.SAME, false);
    List<Match> matches = threads.match(stated.searches);
    Solution solution = PositionSolver.solve(stated.positions, stated.pairs(), matches);
    DoubleSummaryStatistics shares = shares(stated.searches, matches);
    Optional<Guess> better =
        shares.getMin() >= CONVINCING_SHARE ? Optional.empty() : bestGuessOver(shares.getAverage());
    if (better.isPresent()) {
      Guess guess = better.get();
      Solution other =
          PositionSolver.solve(guess.positions, guess.pairs(), threads.match(guess.searches));
      double pairs = guess.searches.size();
      double enough = Math.max(LEAST_SHARE * pairs, Math.min(3, pairs / 2));
      if (other.usedSeams() >= enough && other.usedSeams() >= MANY_MORE * solution.usedSeams()) {
        return result(other, guess.axes);
      }
    }
    return result(solution, StageAxes.SAME);
  }

  private Stitched result(Solution solution, StageAxes axes) {
    return new Stitched(tiling.movedTo(solution.positions()).stitched(solution.seams()), axes);
  }

  /** Of guesses that do equally well, the plainest. */
  private Optional<Guess> bestGuessOver(double share) {
    Optional<Guess> best = Optional.empty();
    double toBeat = share;
    for (StageAxes axes : StageAxes.values()) {
      Guess guess = guess(axes, axes == StageAxes.SAME);
      List<PairSearch> sample = sampleOf(guess.searches);
      double own = shares(sample, threads.match(sample)).getAverage();
      if (own > toBeat) {
        best = Optional.of(guess);
        toBeat = own;
      }
    }
    return best;
  }

  private Guess guess(StageAxes axes, boolean isWide) {
    List<Coords> positions = axes.apply(tiling.positions());
    List<Box> places = new ArrayList<>();
    for (Coords position : positions) {
      Coords shape = tiling.tiles().get(places.size()).place().shape();
      places.add(Box.at(position.with(Axis.T, 0), Coords.zyx(shape.z(), shape.y(), shape.x())));
    }
    List<PairSearch> searches =
        Neighbours.among(places).stream()
            .map(pair -> new PairSearch(pair, isWide, movesInZ))
            .toList();
    return new Guess(axes, positions, searches);
  }

  /** Some pairs of each direction, spread evenly over the mosaic. */
  private static List<PairSearch> sampleOf(List<PairSearch> searches) {
    List<PairSearch> sample = new ArrayList<>();
    for (Axis axis : Axis.SPATIAL) {
      List<PairSearch> along =
          searches.stream().filter(one -> one.pair().across() == axis).toList();
      int count = Math.min(along.size(), SAMPLED_PAIRS);
      for (long i = 0; i < count; i++) {
        sample.add(along.get((int) ((2 * i + 1) * along.size() / (2L * count))));
      }
    }
    return sample;
  }

  /** The share of pairs that matched, over the directions in which there are any. */
  private static DoubleSummaryStatistics shares(List<PairSearch> searches, List<Match> matches) {
    DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
    for (Axis axis : Axis.SPATIAL) {
      IntStream.range(0, searches.size())
          .filter(i -> searches.get(i).pair().across() == axis)
          .map(i -> matches.get(i).isTrusted() ? 1 : 0)
          .average()
          .ifPresent(shares);
    }
    return shares;
  }
}
