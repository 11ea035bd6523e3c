package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.planner.Stage;

/**
 * Iterates over some of a stage's tasks. Those that the journal has are skipped, and counted as
 * done.
 */
final class PendingTasks implements Iterator<Map.Entry<Journal.TaskId, Box>> {
  private final int pyramid;
  private final Stage stage;
  private final Journal journal;
  private final Counters counters;
  private final Iterator<Coords> indices;
  private Map.@Nullable Entry<Journal.TaskId, Box> next;

  /** The tasks in a region of the stage's first level. */
  PendingTasks(PyramidBuilder builder, int pyramid, Stage stage, Box region) {
    this(builder, pyramid, stage, region.cells(stage.task()).positions().iterator());
  }

  PendingTasks(PyramidBuilder builder, TaskBatch batch, Stage stage) {
    this(
        builder,
        batch.pyramid(),
        stage,
        batch.numbers().stream().map(number -> index(stage, number)).iterator());
  }

  private PendingTasks(PyramidBuilder builder, int pyramid, Stage stage, Iterator<Coords> indices) {
    this.pyramid = pyramid;
    this.stage = stage;
    this.indices = indices;
    journal = builder.journal();
    counters = builder.counters();
  }

  /** Where the task with this number lies in the stage's grid of tasks. */
  static Coords index(Stage stage, long number) {
    return stage.bounds().cells(stage.task()).shape().positionOf(number);
  }

  /** Identifies the task at an index in the stage's grid of tasks. */
  static Journal.TaskId id(int pyramid, Stage stage, Coords index) {
    return new Journal.TaskId(
        pyramid, stage.first(), stage.bounds().cells(stage.task()).shape().indexOf(index));
  }

  @Override
  public boolean hasNext() {
    while (next == null && indices.hasNext()) {
      Coords index = indices.next();
      Journal.TaskId id = id(pyramid, stage, index);
      Box box = Box.cell(index, stage.task()).intersect(stage.bounds());
      if (journal.isDone(id)) {
        countAsDone(box);
      } else {
        next = Map.entry(id, box);
      }
    }
    return next != null;
  }

  @Override
  public Map.Entry<Journal.TaskId, Box> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Map.Entry<Journal.TaskId, Box> task = requireNonNull(next);
    next = null;
    return task;
  }

  private void countAsDone(Box task) {
    for (int level = stage.first(); level < stage.end(); level++) {
      Box share = task.cells(stage.factor(level));
      long chunks = share.cells(stage.pyramid().levels().get(level).chunk()).volume();
      counters.doneEarlier(level, chunks, share.volume() * stage.pyramid().info().type().bytes());
    }
  }
}
