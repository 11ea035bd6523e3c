package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.schedule.Stage;

/**
 * A stage's tasks in a region, less those that the journal has, which are counted as done on the
 * way.
 */
final class PendingTasks implements Iterator<Map.Entry<Journal.TaskId, Box>> {
  private final int pyramid;
  private final Stage stage;
  private final Journal journal;
  private final Counters counters;
  private final Iterator<Coords> indices;
  private Map.@Nullable Entry<Journal.TaskId, Box> next;

  PendingTasks(int pyramid, Stage stage, Box region, Journal journal, Counters counters) {
    this.pyramid = pyramid;
    this.stage = stage;
    this.journal = journal;
    this.counters = counters;
    indices = region.cells(stage.task()).positions().iterator();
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
