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
 * Some of a stage's tasks, less those that the journal has, which are counted as done on the way.
 */
final class PendingTasks implements Iterator<Map.Entry<Journal.TaskId, Box>> {
  private final int pyramid;
  private final Stage stage;
  private final Journal journal;
  private final Counters counters;
  private final Iterator<Coords> indices;
  private Map.@Nullable Entry<Journal.TaskId, Box> next;

  /** Those in a region of the stage's first level. */
  PendingTasks(PyramidBuilder pass, int pyramid, Stage stage, Box region) {
    this(pass, pyramid, stage, region.cells(stage.task()).positions().iterator());
  }

  /** Those of a lot. */
  PendingTasks(PyramidBuilder pass, TaskBatch lot, Stage stage) {
    this(
        pass,
        lot.pyramid(),
        stage,
        lot.numbers().stream().map(number -> index(stage, number)).iterator());
  }

  private PendingTasks(PyramidBuilder pass, int pyramid, Stage stage, Iterator<Coords> indices) {
    this.pyramid = pyramid;
    this.stage = stage;
    this.indices = indices;
    journal = pass.journal();
    counters = pass.counters();
  }

  /** Where the task of a number lies in the stage's grid of tasks. */
  static Coords index(Stage stage, long number) {
    return stage.bounds().cells(stage.task()).shape().positionOf(number);
  }

  /** Names the task at an index in the stage's grid of tasks. */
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
