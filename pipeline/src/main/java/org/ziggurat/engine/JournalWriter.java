package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.kernel.statistics.Summary;

/**
 * Journals finished tasks on a thread of its own, so that no worker waits for the disk. Tasks that
 * finish during one sync share the next.
 */
final class JournalWriter {
  private final PyramidBuilder builder;
  private final Summary total;
  private final List<Work.Task> waiting = new ArrayList<>();
  private boolean closed;

  /** Adds each committed task's summary to {@code total}. */
  JournalWriter(PyramidBuilder builder, Summary total) {
    this.builder = builder;
    this.total = total;
  }

  synchronized void add(Work.Task task) {
    waiting.add(task);
    notifyAll();
  }

  /** Lets {@link #run} return once it has committed what was added. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }

  void run() throws InterruptedException {
    for (List<Work.Task> batch = take(); !batch.isEmpty(); batch = take()) {
      builder.sink().commit();
      builder.scratch().flush();
      Map<Journal.TaskId, Summary> entries = new LinkedHashMap<>();
      for (Work.Task task : batch) {
        entries.put(task.id, task.summary);
        total.addAll(task.summary);
      }
      builder.journal().record(entries);
    }
  }

  private synchronized List<Work.Task> take() throws InterruptedException {
    while (waiting.isEmpty() && !closed) {
      wait();
    }
    List<Work.Task> batch = List.copyOf(waiting);
    waiting.clear();
    return batch;
  }
}
