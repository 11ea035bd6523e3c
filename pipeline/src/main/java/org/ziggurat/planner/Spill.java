package org.ziggurat.planner;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;

/**
 * A temporary decoded copy on disk, for a source whose blocks the budget would otherwise force to
 * be decoded many times. The image is taken one <em>window</em> of whole tasks at a time: the
 * window's blocks are decoded into a file of tiles, and its tasks then read that file.
 *
 * @param origin a corner of the grid of reads
 * @param read the shape in which the source is decoded
 * @param threadBytes what each decoding thread holds, at a time when no tile is open
 * @param readFactor how many times the source is read; above 1 where a window's edge cuts blocks,
 *     or a block does not fit in memory beside its decoder
 */
public record Spill(
    Stage stage,
    Coords window,
    Coords origin,
    Coords read,
    int threads,
    long threadBytes,
    double readFactor) {
  /** The cost of writing an image raw and reading it back, where decoding it once costs 1. */
  static final double COST = 0.5;

  /**
   * Limits the scratch space: a window spans at most this many blocks, even if its edge then cuts
   * some.
   */
  private static final long MOST_BLOCKS_ACROSS = 16;

  private static final long USUAL_READ_BYTES = 8L << 20;
  private static final long LARGEST_SLOT_BYTES = 1L << 30;

  /** A plan that spills in place of the given one, where that fits and costs less. */
  static Optional<StagePlan> instead(StagePlan direct, Resources resources) {
    double rereading = direct.readPlan().readFactor();
    if (rereading <= 1 + COST) {
      return Optional.empty();
    }
    Stage stage = direct.stage();
    Layout source = direct.readPlan().order().layout();
    Coords read = readShape(stage, source, resources.budgetBytes());
    long threadBytes = threadBytes(stage, source, read);
    long slotBytes = slotBytes(stage, read);
    if (threadBytes > resources.budgetBytes() || slotBytes > LARGEST_SLOT_BYTES) {
      return Optional.empty();
    }
    int threads = (int) Math.min(resources.threads(), resources.budgetBytes() / threadBytes);
    Layout tiles = Layout.of(stage.tile(0), stage.pyramid().info().bytes(), slotBytes);
    return StagePlanner.planStage(stage.pyramid(), 0, tiles, resources)
        .flatMap(
            stagePlan -> {
              Coords window = window(stagePlan.stage(), source);
              double factor =
                  new ReadOrder(source, List.of(window), false, read).readFactor(stage)
                      * (double) source.block().min(window).ceilDiv(read).volume();
              Spill spill =
                  new Spill(
                      stagePlan.stage(),
                      window,
                      source.origin(),
                      read,
                      threads,
                      threadBytes,
                      factor);
              return factor + COST < rereading && spill.bytes() <= resources.scratchBytes()
                  ? Optional.of(stagePlan.withSpill(spill))
                  : Optional.empty();
            });
  }

  /** Several small blocks, one large one, or a band of one that is too large to hold. */
  private static Coords readShape(Stage stage, Layout source, long budgetBytes) {
    Coords size = stage.bounds().shape();
    Coords read = source.block();
    for (Axis axis : Axis.SPATIAL.reversed()) {
      while (read.get(axis) < size.get(axis)
          && 2 * threadBytes(stage, source, read) <= budgetBytes
          && 2 * bytesOf(stage, read) <= USUAL_READ_BYTES) {
        read = read.with(axis, read.get(axis) * 2);
      }
    }
    while (threadBytes(stage, source, read) > budgetBytes && read.y() > 1) {
      read = read.with(Axis.Y, Math.ceilDiv(read.y(), 2));
    }
    return read;
  }

  private static Coords window(Stage stage, Layout source) {
    Coords size = stage.bounds().shape();
    Coords block = source.block();
    Coords unit =
        Coords.of(
            axis -> (source.origin().get(axis) % block.get(axis) == 0 ? block : size).get(axis));
    Coords longest =
        block.times(Coords.of(_ -> MOST_BLOCKS_ACROSS)).ceilDiv(stage.task()).times(stage.task());
    return stage.alignedTo(unit).task().min(longest);
  }

  private static long threadBytes(Stage stage, Layout source, Coords read) {
    return source.readerBytes() + bytesOf(stage, read) + slotBytes(stage, read);
  }

  private static long bytesOf(Stage stage, Coords shape) {
    return shape.min(stage.bounds().shape()).volume() * stage.pyramid().info().type().bytes();
  }

  private static long slotBytes(Stage stage, Coords read) {
    long mostParts = stage.tile(0).minus(Coords.ONES).ceilDiv(read).plus(Coords.ONES).volume();
    return stage.tileBytes(0) + mostParts * Integer.BYTES;
  }

  /** A tile's room in the file: its voxels, and a CRC for each read that can touch it. */
  public long slotBytes() {
    return slotBytes(stage, read);
  }

  public long readBytes() {
    return bytesOf(stage, read);
  }

  /** The file's greatest size. */
  public long bytes() {
    return window.ceilDiv(stage.tile(0)).volume() * slotBytes();
  }

  /** The parts into which the grid of reads cuts a box, with x fastest. */
  public Iterator<Box> reads(Box box) {
    return GridIterators.split(box, origin, read);
  }
}
