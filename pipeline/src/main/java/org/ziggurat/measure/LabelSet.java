package org.ziggurat.measure;

import java.util.Arrays;
import org.ziggurat.kernel.measure.ChunkShapes;

/**
 * Gathers the labels that occur in a mask. Its memory depends on how many differ, and neither on
 * their size nor on how often each is added. Any number of threads may add.
 */
public final class LabelSet {
  /** With their top bits flipped, so that unsigned labels sort as signed numbers. */
  private long[] labels = new long[64];

  private int size;

  public synchronized void addAll(ChunkShapes chunk) {
    for (int object = 0; object < chunk.count(); object++) {
      if (size == labels.length) {
        makeRoom();
      }
      labels[size++] = chunk.label(object) ^ Long.MIN_VALUE;
    }
  }

  /** Small sets just grow, which spares sorting them again and again. */
  private void makeRoom() {
    if (size >= 1 << 20) {
      dropRepeats();
    }
    if (size > ObjectTotals.MOST_ROWS) {
      throw ObjectTotals.tooMany("objects");
    }
    labels = Arrays.copyOf(labels, Math.max(labels.length, 2 * size));
  }

  private void dropRepeats() {
    Arrays.sort(labels, 0, size);
    int distinct = 0;
    for (int i = 0; i < size; i++) {
      if (distinct == 0 || labels[i] != labels[distinct - 1]) {
        labels[distinct++] = labels[i];
      }
    }
    size = distinct;
  }

  /** In rising order, as unsigned numbers. */
  public synchronized long[] toArray() {
    dropRepeats();
    long[] sorted = new long[size];
    Arrays.setAll(sorted, i -> labels[i] ^ Long.MIN_VALUE);
    return sorted;
  }
}
