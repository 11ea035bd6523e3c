package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.planner.OpenTiles;
import org.ziggurat.planner.ReadOrder;
import org.ziggurat.planner.ReadPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.Tile;

/**
 * Hands out one stage's work, and keeps the books: each finished tile is written, reduced into its
 * parent and freed, which may finish the parent in turn.
 *
 * <p><b>Nothing deadlocks.</b> Steps are admitted strictly in order, and admission reserves every
 * buffer on the way up. So admitted work never waits for memory, and once it has drained, the open
 * tiles are those of the planner's dry run, for which the pool has room.
 *
 * <p><b>No two threads write the same voxels.</b> Reads are disjoint, and so are the regions into
 * which tiles are reduced. This class's lock orders those writes before the tile is passed on.
 */
final class Cascade implements AutoCloseable {
  private record Lease(Work.Task task, Block buffer) {}

  private final int processors = Runtime.getRuntime().availableProcessors();
  private final Stage stage;
  private final ReadOrder order;
  private final Iterator<Map.Entry<Journal.TaskId, Box>> tasks;
  private final Consumer<Work.Task> onTaskDone;
  private final OpenTiles frontier;
  private final TilePool pool;
  private final Map<Tile, Lease> leases = new HashMap<>();
  private final Deque<Tile> complete = new ArrayDeque<>();

  private Work.@Nullable Task task;
  private Iterator<Box> steps = Collections.emptyIterator();
  private Work.@Nullable Step step;

  /** The current step's new tiles; the step is admitted when this is empty. */
  private final List<Tile> awaitingBuffers = new ArrayList<>();

  private int inFlight;
  private int passing;
  private boolean stopped;

  Cascade(
      ReadPlan route,
      Iterator<Map.Entry<Journal.TaskId, Box>> tasks,
      Consumer<Work.Task> onTaskDone,
      Counters counters) {
    stage = route.stage();
    order = route.order();
    this.tasks = tasks;
    this.onTaskDone = onTaskDone;
    frontier = new OpenTiles(stage);
    pool = new TilePool(route, counters);
  }

  /** Waits for the next piece of work; null when there will be none. */
  synchronized @Nullable Work take() throws InterruptedException {
    while (!stopped) {
      Work work = next();
      if (work != null) {
        inFlight++;
        return work;
      }
      if (inFlight == 0) {
        if (step != null || !leases.isEmpty()) {
          throw new IllegalStateException(
              "The pass is stuck with " + leases.size() + " tiles open");
        }
        stop();
      } else {
        wait();
      }
    }
    return null;
  }

  synchronized void done(Work work) {
    inFlight--;
    if (work instanceof Work.Read read) {
      Work.Step owner = read.step();
      if (--owner.readsInFlight == 0 && !owner.reads.hasNext()) {
        frontier.fill(owner.box, owner.tiles, complete::addLast);
      }
    } else if (work instanceof Work.PassOn passed) {
      passing--;
      leases.remove(passed.tile());
      pool.giveBack(passed.tile(), passed.voxels());
      frontier.close(passed.tile(), complete::addLast);
      if (passed.parent() == null && --passed.task().topTilesLeft == 0) {
        onTaskDone.accept(passed.task());
      }
    }
    notifyAll();
  }

  /** Hands out nothing more. */
  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  /**
   * Freeing memory comes first, until every processor has a tile. Further threads read ahead, or
   * they would all compress together, and then all wait for storage together.
   */
  private @Nullable Work next() {
    Work read = complete.isEmpty() || passing >= processors ? nextRead() : null;
    return read != null || complete.isEmpty() ? read : passOn(complete.removeLast());
  }

  private Work passOn(Tile tile) {
    passing++;
    Tile parent = tile.parent();
    return new Work.PassOn(
        lease(tile).task, tile, lease(tile).buffer, parent == null ? null : lease(parent).buffer);
  }

  private Lease lease(Tile tile) {
    return requireNonNull(leases.get(tile));
  }

  private @Nullable Work nextRead() {
    if (step == null || !step.reads.hasNext()) {
      step = nextStep();
    }
    if (step == null || (step.buffers.isEmpty() && !admit(step))) {
      return null;
    }
    step.readsInFlight++;
    return new Work.Read(step, step.reads.next());
  }

  private Work.@Nullable Step nextStep() {
    while (steps.hasNext() || tasks.hasNext()) {
      if (!steps.hasNext()) {
        Map.Entry<Journal.TaskId, Box> next = tasks.next();
        int top = stage.end() - 1;
        task =
            new Work.Task(
                next.getKey(),
                next.getValue().cells(stage.factor(top)).cells(stage.tile(top)).volume());
        steps = order.steps(next.getValue());
      }
      Box box = steps.next();
      if (!box.isEmpty()) {
        return new Work.Step(
            requireNonNull(task), box, frontier.open(box, awaitingBuffers::add), order.reads(box));
      }
    }
    return null;
  }

  private boolean admit(Work.Step waiting) {
    if (!pool.covers(frontier)) {
      return false;
    }
    for (Tile tile : awaitingBuffers) {
      leases.put(tile, new Lease(waiting.task, pool.take(tile)));
    }
    awaitingBuffers.clear();
    for (Tile tile : waiting.tiles) {
      waiting.buffers.add(lease(tile).buffer);
    }
    return true;
  }

  /** Frees every buffer, so every worker must have ended. */
  @Override
  public void close() {
    pool.close();
  }
}
