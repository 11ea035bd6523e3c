package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.planner.OpenTiles;
import org.ziggurat.planner.ReadOrder;
import org.ziggurat.planner.ReadPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.Tile;

/**
 * Hands the work of one task after another to a group of workers, and tracks its tiles. Each
 * complete tile is written, reduced into its parent and freed, which may complete the parent in
 * turn.
 *
 * <p><b>Nothing deadlocks.</b> Steps start strictly in order, and a step starts only once it has a
 * buffer for each of its tiles and of their ancestors. So started work never waits for memory. When
 * all of it is done, the tiles still open are those of the planner's dry run, for which the pool
 * has room.
 *
 * <p><b>No two threads write the same voxels.</b> Reads are disjoint, and so are the regions into
 * which tiles are reduced. This class's lock orders those writes before the tile is written out.
 */
final class Cascade implements AutoCloseable {
  private record TileBuffer(Work.Task task, Block buffer) {}

  private final int processors;
  private final Stage stage;
  private final ReadOrder order;
  private final Supplier<Map.@Nullable Entry<Journal.TaskId, Box>> tasks;
  private final Consumer<Work.Task> onTaskDone;
  private final OpenTiles openTiles;
  private final TilePool pool;
  private final Map<Tile, TileBuffer> buffers = new HashMap<>();

  /** The tiles that wait to be finished: of the task that is being read, and of those before. */
  private final Deque<Tile> complete = new ArrayDeque<>();

  private final Deque<Tile> completeEarlier = new ArrayDeque<>();

  private Work.Task task;
  private Iterator<Box> steps;
  private Work.@Nullable Step step;

  /** The current step's new tiles; the step has started when this is empty. */
  private final List<Tile> awaitingBuffers = new ArrayList<>();

  private int inFlight;
  private int finishing;
  private boolean stopped;

  /**
   * Begins with one task.
   *
   * @param processors the group's share of them
   * @param tasks gives each further task, and then null
   */
  Cascade(
      ReadPlan readPlan,
      int processors,
      Map.Entry<Journal.TaskId, Box> first,
      Supplier<Map.@Nullable Entry<Journal.TaskId, Box>> tasks,
      Consumer<Work.Task> onTaskDone,
      Counters counters) {
    stage = readPlan.stage();
    order = readPlan.order();
    this.processors = processors;
    this.tasks = tasks;
    this.onTaskDone = onTaskDone;
    openTiles = new OpenTiles(stage);
    pool = new TilePool(readPlan, counters);
    begin(first);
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
        if (step != null || !buffers.isEmpty()) {
          throw new IllegalStateException(
              "The engine is stuck with " + buffers.size() + " tiles open");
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
        openTiles.fill(owner.box, owner.tiles, this::addComplete);
      }
    } else if (work instanceof Work.Finish finished) {
      finishing--;
      buffers.remove(finished.tile());
      pool.giveBack(finished.tile(), finished.voxels());
      openTiles.close(finished.tile(), this::addComplete);
      if (finished.parent() == null && --finished.task().topTilesLeft == 0) {
        onTaskDone.accept(finished.task());
      }
    }
    notifyAll();
  }

  /** Makes {@link #take} return null from now on. */
  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  /**
   * Complete tiles come first, since they free memory, until every processor has one. Further
   * threads read ahead, or they would all compress together, and then all wait for storage
   * together.
   */
  private @Nullable Work next() {
    boolean noneComplete = complete.isEmpty() && completeEarlier.isEmpty();
    Work read = noneComplete || finishing >= processors ? nextRead() : null;
    return read != null || noneComplete ? read : finish(takeComplete());
  }

  /**
   * The latest tile, which may still be in the cache. Those of earlier tasks go first, though: left
   * at the bottom, one would keep its task out of the journal, and its shard open, during the next.
   */
  private Tile takeComplete() {
    return (completeEarlier.isEmpty() ? complete : completeEarlier).removeLast();
  }

  private void addComplete(Tile tile) {
    (bufferOf(tile).task.equals(task) ? complete : completeEarlier).addLast(tile);
  }

  private Work finish(Tile tile) {
    finishing++;
    Tile parent = tile.parent();
    return new Work.Finish(
        bufferOf(tile).task,
        tile,
        bufferOf(tile).buffer,
        parent == null ? null : bufferOf(parent).buffer);
  }

  private TileBuffer bufferOf(Tile tile) {
    return requireNonNull(buffers.get(tile));
  }

  private @Nullable Work nextRead() {
    if (step == null || !step.reads.hasNext()) {
      step = nextStep();
    }
    if (step == null) {
      return null;
    }
    if (step.buffers.isEmpty() && !reserveBuffers(step)) {
      return pool.order(openTiles);
    }
    step.readsInFlight++;
    return new Work.Read(step, step.reads.next());
  }

  private Work.@Nullable Step nextStep() {
    while (true) {
      if (!steps.hasNext()) {
        Map.Entry<Journal.TaskId, Box> next = tasks.get();
        if (next == null) {
          return null;
        }
        begin(next);
      }
      Box box = steps.next();
      if (!box.isEmpty()) {
        return new Work.Step(
            task, box, openTiles.open(box, awaitingBuffers::add), order.reads(box));
      }
    }
  }

  private void begin(Map.Entry<Journal.TaskId, Box> next) {
    completeEarlier.addAll(complete);
    complete.clear();
    int top = stage.end() - 1;
    task =
        new Work.Task(
            next.getKey(),
            next.getValue().cells(stage.factor(top)).cells(stage.tile(top)).volume());
    steps = order.steps(next.getValue());
  }

  private boolean reserveBuffers(Work.Step waiting) {
    if (!pool.covers(openTiles)) {
      return false;
    }
    for (Tile tile : awaitingBuffers) {
      buffers.put(tile, new TileBuffer(waiting.task, pool.take(tile)));
    }
    awaitingBuffers.clear();
    for (Tile tile : waiting.tiles) {
      waiting.buffers.add(bufferOf(tile).buffer);
    }
    return true;
  }

  /** Frees every buffer, so every worker must have ended. */
  @Override
  public void close() {
    pool.close();
  }
}
