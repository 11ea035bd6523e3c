package org.ziggurat.planner;

import java.util.Iterator;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.VoxelType;

/**
 * The order in which a task is read. The task is cut into nested cells; each innermost cell is a
 * <em>step</em>, for which buffers are reserved at once; and a step is cut into <em>reads</em>,
 * each of which one thread does.
 *
 * @param cells outermost first
 * @param wholeBlocks whether a step's edges move to the next edges of source blocks, so that no
 *     block is cut. Otherwise a block is decoded once for each step that touches it.
 * @param read a multiple of the source's block
 */
public record ReadOrder(Layout layout, List<Coords> cells, boolean wholeBlocks, Coords read) {
  /**
   * Long enough for a disk or a share, and short enough to be copied to the tiles from the
   * processor's cache. Smaller reads, scattering one read over the tiles, or mapping the input
   * would each save at most an eighth of a second a GiB.
   */
  static final long READ_BYTES = 1 << 20;

  /** An axis may have more cuts than could be counted; only this many are sampled. */
  private static final long SAMPLED_CUTS = 4096;

  static ReadOrder of(Layout layout, VoxelType type, List<Coords> cells, boolean wholeBlocks) {
    Coords read = layout.block();
    Coords blocks = cells.getLast().ceilDiv(read);
    for (Axis axis : Axis.SPATIAL.reversed()) {
      long room = Math.max(1, READ_BYTES / type.bytes() / read.volume());
      long evenShare = Math.ceilDiv(blocks.get(axis), Math.ceilDiv(blocks.get(axis), room));
      read = read.with(axis, read.get(axis) * evenShare);
    }
    return new ReadOrder(layout, List.copyOf(cells), wholeBlocks, read);
  }

  /** A task's steps, which cover it exactly. Some may be empty. */
  public Iterator<Box> steps(Box task) {
    Iterator<Box> innermost = GridIterators.splitNested(task, cells);
    return wholeBlocks
        ? GridIterators.map(
            innermost,
            cell -> new Box(toBlockEdge(cell.min(), task), toBlockEdge(cell.max(), task)))
        : innermost;
  }

  /** The box of the tasks whose steps may differ from the first task's, and of that one. */
  Box unlikeTasks(Stage stage) {
    Coords task = stage.task();
    Coords size = stage.bounds().shape();
    return Box.of(
        Coords.of(
            axis ->
                (wholeBlocks && task.get(axis) % layout.block().get(axis) != 0 ? size : task)
                    .get(axis)));
  }

  private Coords toBlockEdge(Coords corner, Box task) {
    Coords edge =
        corner
            .minus(layout.origin())
            .ceilDiv(layout.block())
            .times(layout.block())
            .plus(layout.origin())
            .min(task.max());
    return Coords.of(axis -> (corner.get(axis) == task.min().get(axis) ? corner : edge).get(axis));
  }

  public Iterator<Box> reads(Box step) {
    Coords firstBlock = step.min().minus(layout.origin()).floorDiv(layout.block());
    return GridIterators.split(step, firstBlock.times(layout.block()).plus(layout.origin()), read);
  }

  /** No read is larger than this. */
  Coords largestRead(Stage stage) {
    return read.min(wholeBlocks ? stage.task() : cells.getLast());
  }

  /** How many times the source is read, on average over its voxels. */
  double readFactor(Stage stage) {
    Coords cuts = wholeBlocks ? stage.task() : cells.getLast();
    double factor = 1;
    for (Axis axis : Axis.ALL) {
      long size = stage.bounds().shape().get(axis);
      long block = layout.block().get(axis);
      long origin = layout.origin().get(axis);
      long again = 0;
      long sampled = cuts.get(axis) > size / SAMPLED_CUTS ? size : cuts.get(axis) * SAMPLED_CUTS;
      for (long cut = cuts.get(axis); block > 1 && cut < sampled; cut += cuts.get(axis)) {
        long start = cut - Math.floorMod(cut - origin, block);
        again += start == cut ? 0 : Math.min(size, start + block) - Math.max(0, start);
      }
      factor *= 1 + (double) again / (double) sampled;
    }
    return factor;
  }
}
