package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.Tile;

/** One thing for a worker to do. All the buffers that it needs come with it. */
sealed interface Work {
  /** Read a box of the source, and scatter it over the step's tiles. */
  record Read(Step step, Box box) implements Work {}

  /**
   * Write a complete tile's chunks, and reduce it.
   *
   * @param parent the buffer of the tile's parent; without one, the reduction is a residue
   */
  record Finish(Task task, Tile tile, Block voxels, @Nullable Block parent) implements Work {}

  /** Add a buffer for a level's tiles to a pool. */
  record Allocate(TilePool pool, int level) implements Work {}

  /** A task in progress. */
  final class Task {
    final Journal.TaskId id;
    final Summary summary = new Summary();

    /** Its unfinished tiles in the stage's coarsest level, which finish after all others. */
    long topTilesLeft;

    Task(Journal.TaskId id, long topTiles) {
      this.id = id;
      topTilesLeft = topTiles;
    }
  }

  /** A step in progress. Workers see only {@code buffers}, which is fixed before the first read. */
  final class Step {
    final Task task;
    final Box box;
    final List<Tile> tiles;
    final List<Block> buffers = new ArrayList<>();
    final Iterator<Box> reads;
    int readsInFlight;

    Step(Task task, Box box, List<Tile> tiles, Iterator<Box> reads) {
      this.task = task;
      this.box = box;
      this.tiles = tiles;
      this.reads = reads;
    }
  }
}
