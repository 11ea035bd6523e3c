package org.ziggurat.measure;

import java.util.Arrays;
import java.util.BitSet;
import org.ziggurat.kernel.measure.ChunkShapes;

/**
 * Gathers the labels that occur in a mask. Its memory depends on how many differ, and neither on
 * their size nor on how often each is added. Any number of threads may add.
 */
public final class LabelSet {
  /** A bit for each label of this many bits takes 512 KiB. */
  private static final int SMALL_BITS = 22;

  /** With their top bits flipped, so that unsigned labels sort as signed numbers. */
  private long[] labels = new long[64];

  private int size;

  /** The usual labels take a bit each, and so need no sorting. */
  private final BitSet small = new BitSet();

  public synchronized void addAll(ChunkShapes chunk) {
    for (int object = 0; object < chunk.count(); object++) {
      add(chunk.label(object));
    }
  }

  private void add(long label) {
    if (label >>> SMALL_BITS == 0) {
      small.set((int) label);
      return;
    }
    if (size == labels.length) {
      makeRoom();
    }
    labels[size++] = label ^ Long.MIN_VALUE;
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
    int count = small.cardinality();
    long[] sorted = new long[count + size];
    for (int i = 0, label = -1; i < count; i++) {
      label = small.nextSetBit(label + 1);
      sorted[i] = label;
    }
    for (int i = 0; i < size; i++) {
      sorted[count + i] = labels[i] ^ Long.MIN_VALUE;
    }
    return sorted;
  }
}
