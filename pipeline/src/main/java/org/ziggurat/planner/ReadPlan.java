package org.ziggurat.planner;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * A stage with a read order, and the buffers that the two need.
 *
 * @param buffers how many tiles of each level, finest first
 */
public record ReadPlan(Stage stage, ReadOrder order, List<Integer> buffers) {
  /** Each open tile has bookkeeping on the heap, which matters when chunks are tiny. */
  private static final long BOOKKEEPING_BYTES = 512;

  /** Keeps that bookkeeping within a small heap, whatever the budget. */
  static final long MOST_OPEN_TILES = 250_000;

  private static final long MOST_STEPS = 1 << 21;

  /**
   * Finds the fewest buffers that will do, by a dry run of the first task. No other task needs
   * more: each lies on the tiles and the source's blocks in the same way, or is cut short by an
   * edge. Only along an axis where tasks cut blocks do they differ, so there all are tried.
   *
   * @return nothing if the tiles need more than {@code limitBytes}, or the task is absurdly large
   */
  static Optional<ReadPlan> dryRun(Stage stage, ReadOrder order, long limitBytes) {
    Box task = stage.tasks().next();
    if (task.cells(order.cells().getLast()).volume() > MOST_STEPS) {
      return Optional.empty();
    }
    OpenTiles openTiles = new OpenTiles(stage);
    Deque<Tile> complete = new ArrayDeque<>();
    List<Integer> peaks = new ArrayList<>(Collections.nCopies(stage.end() - stage.first(), 0));
    Coords tile = stage.tile(stage.first());
    long mostTiles = Math.min(MOST_OPEN_TILES, limitBytes / stage.tileBytes(stage.first()));
    Iterator<Box> tasks = GridIterators.split(order.unlikeTasks(stage), Coords.ZEROS, stage.task());
    for (Iterator<Box> steps = order.steps(tasks.next()); steps.hasNext() || tasks.hasNext(); ) {
      steps = steps.hasNext() ? steps : order.steps(tasks.next());
      Box step = steps.next();
      if (step.cells(tile).volume() > mostTiles || peaks.getFirst() > mostTiles) {
        return Optional.empty();
      }
      List<Tile> touched = openTiles.open(step, _ -> {});
      for (int depth = 0; depth < peaks.size(); depth++) {
        peaks.set(depth, Math.max(peaks.get(depth), openTiles.count(stage.first() + depth)));
      }
      openTiles.fill(step, touched, complete::add);
      while (!complete.isEmpty()) {
        openTiles.close(complete.remove(), complete::add);
      }
    }
    ReadPlan readPlan = new ReadPlan(stage, order, List.copyOf(peaks));
    return readPlan.tileBytes() <= limitBytes ? Optional.of(readPlan) : Optional.empty();
  }

  /** The memory of all the tiles. */
  public long tileBytes() {
    long bytes = 0;
    for (int depth = 0; depth < buffers.size(); depth++) {
      bytes += buffers.get(depth) * (stage.tileBytes(stage.first() + depth) + BOOKKEEPING_BYTES);
    }
    return bytes;
  }

  /**
   * A thread's one buffer, which holds a read, a chunk cut from a tile, or a piece of residue with
   * its checksum.
   */
  public long scratchBytes() {
    long voxels = order.largestRead(stage).volume();
    for (int level = stage.first(); level < stage.end(); level++) {
      Coords chunk = stage.pyramid().levels().get(level).chunk();
      voxels = Math.max(voxels, chunk.equals(stage.tile(level)) ? 0 : chunk.volume());
    }
    long residue = stage.hasResidue() ? stage.residueLayout().readerBytes() : 0;
    return Math.max(residue, voxels * stage.pyramid().info().type().bytes());
  }

  /** The memory of one thread, given that of its writer. */
  long threadBytes(long writerBytes) {
    return scratchBytes() + order.layout().readerBytes() + writerBytes;
  }

  /** The same plan with more buffers: {@code spare} at the first level, and fewer above. */
  ReadPlan withSpare(long spare) {
    List<Integer> more = new ArrayList<>();
    for (int depth = 0; depth < buffers.size(); depth++) {
      long all = stage.bounds().cells(stage.footprint(stage.first() + depth)).volume();
      more.add((int) Math.min(all, buffers.get(depth) + Math.ceilDiv(spare, 1L << depth)));
    }
    return new ReadPlan(stage, order, List.copyOf(more));
  }

  /** How many spare tiles let so many threads read ahead while others compress. */
  long spareFor(int threads) {
    long step = Box.of(order.cells().getLast()).cells(stage.tile(stage.first())).volume();
    return 2L * threads
        + Math.min(step, ReadPlanner.SMALL_ENOUGH_BYTES / stage.tileBytes(stage.first()));
  }

  /** The same plan with a multiple of its buffers. */
  public ReadPlan times(int factor) {
    List<Integer> more = new ArrayList<>();
    for (int count : buffers) {
      more.add(count * factor);
    }
    return new ReadPlan(stage, order, List.copyOf(more));
  }

  public double readFactor() {
    return order.readFactor(stage);
  }
}
