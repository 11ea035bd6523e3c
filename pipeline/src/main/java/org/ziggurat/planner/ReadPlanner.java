package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.VoxelType;

/** Chooses a stage's read order: one that reads each block once, if any such fits the budget. */
final class ReadPlanner {
  /** If the first order that is tried needs no more than this, no other is tried. */
  static final long SMALL_ENOUGH_BYTES = 256L << 20;

  private final Stage stage;
  private final Layout layout;
  private final Resources resources;
  private final VoxelType type;
  private final Coords size;
  private final Coords tile;

  ReadPlanner(Stage stage, Layout layout, Resources resources) {
    this.stage = stage;
    this.layout = layout;
    this.resources = resources;
    type = stage.pyramid().info().type();
    size = stage.bounds().shape();
    tile = stage.tile(stage.first());
  }

  Optional<ReadPlan> find() {
    return readingOnce().or(this::readingLeast);
  }

  long smallestBudget() {
    ReadPlan readPlan =
        ReadPlan.dryRun(stage, depthFirst(tile, false), Long.MAX_VALUE)
            .orElseThrow(this::tooManyChunks);
    return readPlan.tileBytes() + readPlan.threadBytes(resources.writerBytes());
  }

  private SettingsException tooManyChunks() {
    return new SettingsException(
        "Chunks this small make too many for each shard; choose larger --chunks or smaller"
            + " --shards.");
  }

  private Optional<ReadPlan> readingOnce() {
    Stage aligned = TaskSizer.onBlocks(stage, layout, resources.mostTaskBytes());
    Coords step = tile;
    for (Axis axis : Axis.ALL) {
      while (step.get(axis) < Math.min(layout.block().get(axis), size.get(axis))) {
        step = doubled(step, axis);
      }
    }
    long smallEnough = Math.min(SMALL_ENOUGH_BYTES, resources.budgetBytes() / 2);
    Optional<ReadPlan> best = fit(aligned, depthFirst(withLongRows(step), true), smallEnough);
    if (best.isPresent()) {
      return best;
    }
    // Where blocks and tiles do not line up, tiles stay open along the face between what has been
    // read and what has not. The order that keeps this face smallest depends on the image's shape.
    List<ReadOrder> orders = new ArrayList<>(List.of(depthFirst(step, true)));
    for (Axis outer : Axis.SPATIAL) {
      for (Axis middle : Axis.SPATIAL) {
        if (outer != middle) {
          orders.add(sweep(step, outer, middle));
        }
      }
    }
    for (ReadOrder order : orders) {
      long toBeat = best.isPresent() ? best.get().tileBytes() * 7 / 8 : Long.MAX_VALUE;
      Optional<ReadPlan> readPlan = fit(aligned, order, toBeat);
      best = readPlan.isPresent() ? readPlan : best;
    }
    return best;
  }

  /** Grows a step of full-width rows along y, until its part of each plane is one long read. */
  private Coords withLongRows(Coords step) {
    Coords grown = step;
    while (layout.block().x() >= size.x()
        && grown.y() < stage.task().y()
        && grown.y() * size.x() * type.bytes() < ReadOrder.READ_BYTES) {
      grown = doubled(grown, Axis.Y);
    }
    return grown;
  }

  /** Grows a step from one tile, each time along the axis that saves the most reading. */
  private Optional<ReadPlan> readingLeast() {
    Optional<ReadPlan> best = fit(stage, depthFirst(tile, false), Long.MAX_VALUE);
    for (boolean growing = best.isPresent(); growing; ) {
      growing = false;
      Coords step = best.orElseThrow().order().cells().getLast();
      for (Axis axis : Axis.ALL) {
        Coords larger = doubled(step, axis);
        ReadOrder order = depthFirst(larger, false);
        Stage aligned = stage.alignedTo(larger);
        if (order.readFactor(aligned) < best.orElseThrow().readFactor()) {
          Optional<ReadPlan> readPlan = fit(aligned, order, Long.MAX_VALUE);
          growing |= readPlan.isPresent();
          best = readPlan.isPresent() ? readPlan : best;
        }
      }
    }
    return best;
  }

  /** An order's plan, if its tiles are within a limit and leave the budget room for one thread. */
  private Optional<ReadPlan> fit(Stage aligned, ReadOrder order, long limitBytes) {
    long threadBytes = new ReadPlan(aligned, order, List.of()).threadBytes(resources.writerBytes());
    return ReadPlan.dryRun(
        aligned, order, Math.min(limitBytes, resources.budgetBytes() - threadBytes));
  }

  /** Finishes each coarse tile before it starts the next, so that few of any level are open. */
  private ReadOrder depthFirst(Coords step, boolean wholeBlocks) {
    List<Coords> cells = new ArrayList<>();
    for (int level = stage.end() - 1; level >= stage.first(); level--) {
      cells.add(stage.footprint(level).max(step));
    }
    return ReadOrder.of(layout, type, cells, wholeBlocks);
  }

  /** Goes slab by slab along one axis, and row by row along another. */
  private ReadOrder sweep(Coords step, Axis outer, Axis middle) {
    Coords slab =
        new Coords(step.t(), step.c(), size.z(), size.y(), size.x()).with(outer, step.get(outer));
    return ReadOrder.of(
        layout, type, List.of(slab, slab.with(middle, step.get(middle)), step), true);
  }

  private static Coords doubled(Coords shape, Axis axis) {
    return shape.with(axis, shape.get(axis) * 2);
  }
}
