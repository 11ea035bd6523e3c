package org.ziggurat.engine;

import java.util.List;

/**
 * Some of one stage's tasks, which one process does together.
 *
 * @param pyramid its index in the plan
 * @param stage its index among the pyramid's stages
 * @param numbers the tasks' numbers in the journal; at least one, and all in one window if the
 *     stage spills
 */
public record TaskBatch(int pyramid, int stage, List<Long> numbers) {
  public TaskBatch {
    numbers = List.copyOf(numbers);
  }
}
