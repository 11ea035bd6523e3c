package org.ziggurat.kernel.measure;

import java.util.Arrays;
import java.util.function.LongToIntFunction;

/**
 * Runs of voxels that each belong to one object, in rising order of position. A position counts the
 * voxels of a chunk, or of one of its faces.
 */
public final class RunList {
  /** Hears of objects that touch. */
  @FunctionalInterface
  public interface Contacts {
    void add(int object, int other, long faces);
  }

  private long[] runs = new long[64];
  private int[] objects = new int[64];
  private int size;

  /** A run as one number. */
  static long pack(int start, int length) {
    return (long) start << 32 | length;
  }

  static int startOf(long run) {
    return (int) (run >>> 32);
  }

  static int lengthOf(long run) {
    return (int) run;
  }

  static int endOf(long run) {
    return startOf(run) + lengthOf(run);
  }

  void add(int start, int length, int object) {
    if (size == runs.length) {
      runs = Arrays.copyOf(runs, 2 * size);
      objects = Arrays.copyOf(objects, 2 * size);
    }
    runs[size] = pack(start, length);
    objects[size++] = object;
  }

  int size() {
    return size;
  }

  long run(int index) {
    return runs[index];
  }

  int object(int index) {
    return objects[index];
  }

  /** The same runs, for a list to which they were not added in order. */
  RunList sorted() {
    long[] order = new long[size];
    Arrays.setAll(order, i -> pack(startOf(runs[i]), i));
    Arrays.sort(order);
    RunList sorted = new RunList();
    for (long entry : order) {
      sorted.add(startOf(entry), lengthOf(runs[(int) entry]), objects[(int) entry]);
    }
    return sorted;
  }

  /** Each run, followed by its object's label. */
  long[] encode(LongIndex labels) {
    long[] words = new long[2 * size];
    for (int i = 0; i < size; i++) {
      words[2 * i] = runs[i];
      words[2 * i + 1] = labels.key(objects[i]);
    }
    return words;
  }

  /** Reports the contacts between the two sides of the face that two chunks share. */
  public static void touchAcross(
      long[] face, long[] opposite, LongToIntFunction objectOfLabel, Contacts contacts) {
    RunList both = new RunList();
    both.decode(face, objectOfLabel);
    int middle = both.size;
    both.decode(opposite, objectOfLabel);
    both.touch(0, middle, both.size, 0, contacts);
  }

  private void decode(long[] words, LongToIntFunction objectOfLabel) {
    for (int i = 0; i < words.length; i += 2) {
      add(startOf(words[i]), lengthOf(words[i]), objectOfLabel.applyAsInt(words[i + 1]));
    }
  }

  /**
   * Reports where the runs before {@code middle}, moved on by {@code shift}, overlap those of other
   * objects after it.
   */
  void touch(int from, int middle, int to, int shift, Contacts contacts) {
    int a = from;
    int b = middle;
    while (a < middle && b < to) {
      int startA = startOf(runs[a]) + shift;
      int startB = startOf(runs[b]);
      int endA = startA + lengthOf(runs[a]);
      int endB = startB + lengthOf(runs[b]);
      int overlap = Math.min(endA, endB) - Math.max(startA, startB);
      if (overlap > 0 && objects[a] != objects[b]) {
        contacts.add(objects[a], objects[b], overlap);
      }
      // 1 where the first ends first. A branch here would be mispredicted half of the time.
      int step = (endA - endB) >>> 31;
      a += step;
      b += 1 - step;
    }
  }
}
