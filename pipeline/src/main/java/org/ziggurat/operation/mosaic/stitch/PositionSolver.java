package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Tiling;
import org.ziggurat.operation.mosaic.stitch.LinkGraph.Link;

/**
 * Turns the matches of pairs into positions. The trusted matches are solved together, without those
 * that contradict the rest. Each group that they join, or blank tile, then follows its neighbours.
 */
final class PositionSolver {
  /** A link is dropped if it is this many voxels off, and several times as far as most. */
  private static final double TOLERANCE = 1.5;

  private static final double TIMES_THE_MEDIAN = 4;

  private final List<Coords> stage;
  private final List<Neighbours> pairs;
  private final List<Match> matches;

  /** The numbers of the pairs whose matches still count. */
  private final Set<Integer> used = new TreeSet<>();

  /** The result, with a seam for each pair. */
  record Solution(List<Coords> positions, List<Tiling.Seam> seams) {
    long usedSeams() {
      return seams.stream().filter(Tiling.Seam::isUsed).count();
    }
  }

  private PositionSolver(List<Coords> stage, List<Neighbours> pairs, List<Match> matches) {
    this.stage = stage;
    this.pairs = pairs;
    this.matches = matches;
    IntStream.range(0, pairs.size()).filter(i -> matches.get(i).isTrusted()).forEach(used::add);
  }

  static Solution solve(List<Coords> stage, List<Neighbours> pairs, List<Match> matches) {
    return new PositionSolver(stage, pairs, matches).solve();
  }

  private Solution solve() {
    LinkGraph graph;
    double[][] moves;
    do {
      graph = new LinkGraph(stage.size(), used.stream().map(this::linkOf).toList());
      moves = graph.solve();
    } while (dropWorst(graph, moves));
    List<Coords> inGroups = rounded(moves, graph.groups());
    List<Coords> all = followNeighbours(inGroups, graph.groups());
    List<Tiling.Seam> seams = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      double quality = Math.clamp(matches.get(i).correlation(), 0, 1);
      seams.add(new Tiling.Seam(pairs.get(i).from(), pairs.get(i).to(), quality, used.contains(i)));
    }
    return new Solution(
        IntStream.range(0, stage.size()).mapToObj(i -> stage.get(i).plus(all.get(i))).toList(),
        seams);
  }

  private Link linkOf(int number) {
    Match match = matches.get(number);
    Coords by = match.correction();
    return new Link(
        pairs.get(number).from(),
        pairs.get(number).to(),
        match.correlation() * match.correlation(),
        (double) by.z(),
        (double) by.y(),
        (double) by.x());
  }

  /**
   * A wrong link pushes its neighbours off too, so only those go that are the worst at both their
   * tiles, and nearly as bad as the worst of all. Returns false if none is off.
   */
  private boolean dropWorst(LinkGraph graph, double[][] moves) {
    double[] errors = graph.links().stream().mapToDouble(link -> link.error(moves)).toArray();
    double[] sorted = errors.clone();
    Arrays.sort(sorted);
    if (errors.length == 0) {
      return false;
    }
    double worst = sorted[sorted.length - 1];
    // In a small mosaic one wrong link raises the median too, so the limit stops rising.
    double usual = Math.min(TIMES_THE_MEDIAN * sorted[sorted.length / 2], 2 * TOLERANCE);
    double limit = Math.max(Math.max(TOLERANCE, usual), worst * 0.7);
    List<Integer> numbers = List.copyOf(used);
    List<Integer> worstFirst =
        IntStream.range(0, errors.length)
            .filter(i -> errors[i] > limit)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -errors[i]))
            .toList();
    BitSet near = new BitSet();
    for (int i : worstFirst) {
      Link link = graph.links().get(i);
      if (!near.get(link.from()) && !near.get(link.to())) {
        used.remove(numbers.get(i));
      }
      near.set(link.from());
      near.set(link.to());
    }
    return worstFirst.size() > 0;
  }

  /** Rounds from each group's first tile, so that offsets that are whole stay exact. */
  private static List<Coords> rounded(double[][] moves, int[] groups) {
    return IntStream.range(0, groups.length)
        .mapToObj(
            node ->
                new Coords(
                    0,
                    0,
                    Math.round(moves[0][node] - moves[0][groups[node]]),
                    Math.round(moves[1][node] - moves[1][groups[node]]),
                    Math.round(moves[2][node] - moves[2][groups[node]])))
        .toList();
  }

  /** Moves each group as a whole, so that unmatched neighbours lie as the stage says. */
  private List<Coords> followNeighbours(List<Coords> inGroups, int[] groups) {
    StageDrift drift =
        new StageDrift(
            used.stream().map(i -> pairs.get(i).offset()).toList(),
            used.stream().map(i -> matches.get(i).correction()).toList());
    List<Link> links = new ArrayList<>();
    for (Neighbours pair : pairs) {
      if (groups[pair.from()] != groups[pair.to()]) {
        Coords already = inGroups.get(pair.to()).minus(inGroups.get(pair.from()));
        links.add(
            new Link(
                groups[pair.from()],
                groups[pair.to()],
                1,
                drift.expected(0, pair.offset()) - (double) already.z(),
                drift.expected(1, pair.offset()) - (double) already.y(),
                drift.expected(2, pair.offset()) - (double) already.x()));
      }
    }
    LinkGraph graph = new LinkGraph(groups.length, links);
    int[] clusters = graph.groups();
    List<Coords> ofGroups = rounded(graph.solve(), clusters);
    List<Coords> moves =
        IntStream.range(0, groups.length)
            .mapToObj(tile -> inGroups.get(tile).plus(ofGroups.get(groups[tile])))
            .toList();
    return centred(moves, tile -> clusters[groups[tile]]);
  }

  /** Clusters of tiles that overlap no others stay where the stage says, on average. */
  private static List<Coords> centred(List<Coords> moves, IntUnaryOperator clusterOf) {
    Coords[] sums = new Coords[moves.size()];
    Arrays.fill(sums, Coords.ZEROS);
    int[] counts = new int[moves.size()];
    for (int tile = 0; tile < moves.size(); tile++) {
      int cluster = clusterOf.applyAsInt(tile);
      sums[cluster] = sums[cluster].plus(moves.get(tile));
      counts[cluster]++;
    }
    List<Coords> centred = new ArrayList<>();
    for (int tile = 0; tile < moves.size(); tile++) {
      int cluster = clusterOf.applyAsInt(tile);
      Coords mean = Coords.of(a -> Math.round((double) sums[cluster].get(a) / counts[cluster]));
      centred.add(moves.get(tile).minus(mean));
    }
    return centred;
  }
}
