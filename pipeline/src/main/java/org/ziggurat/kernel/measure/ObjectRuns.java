package org.ziggurat.kernel.measure;

import java.util.Arrays;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * The voxels of each object in one chunk, as runs along x. They are cut into bands of the chunk
 * that fit a core's own cache, and within a band they go object by object.
 *
 * @param words the number of objects, their labels, and the bands. A band has its own run through
 *     the chunk, the index at which it ends, and its objects. Each of those has its number above
 *     the count of its runs, and then the runs, whose positions count from the band's start.
 */
@SuppressWarnings("ArrayRecordComponent") // A view of the array, which is never compared.
public record ObjectRuns(long[] words) {
  static final int BAND_VOXELS = 1 << 17;

  /** No run may be longer than {@link IntensityScanner#BATCH}. */
  static ObjectRuns of(long[] labels, RunList runs) {
    Builder builder = new Builder(labels, runs);
    for (int from = 0; from < runs.size(); ) {
      from = builder.addBand(from);
    }
    return new ObjectRuns(Arrays.copyOf(builder.words, builder.size));
  }

  /** Sorts each band's runs by counting those of each object. */
  private static final class Builder {
    private final RunList runs;

    /** For each object, the count of its runs in this band, and later the place of the next. */
    private final int[] places;

    private final int[] present;
    private long[] words;
    private int size;

    Builder(long[] labels, RunList runs) {
      this.runs = runs;
      places = new int[labels.length];
      present = new int[labels.length];
      words = new long[1 + 3 * labels.length + runs.size()];
      words[0] = labels.length;
      System.arraycopy(labels, 0, words, 1, labels.length);
      size = 1 + labels.length;
    }

    /** Takes as many runs as fit a band, and returns the index of the next. */
    int addBand(int from) {
      int first = RunList.startOf(runs.run(from));
      int objects = 0;
      int to = from;
      for (; to < runs.size() && RunList.endOf(runs.run(to)) - first <= BAND_VOXELS; to++) {
        if (places[runs.object(to)]++ == 0) {
          present[objects++] = runs.object(to);
        }
      }
      int end = size + 2 + objects + to - from;
      words = end <= words.length ? words : Arrays.copyOf(words, end + end / 2);
      words[size++] = RunList.pack(first, RunList.endOf(runs.run(to - 1)) - first);
      words[size++] = end;
      for (int i = 0; i < objects; i++) {
        int count = places[present[i]];
        words[size] = RunList.pack(present[i], count);
        places[present[i]] = size + 1;
        size += 1 + count;
      }
      for (int i = from; i < to; i++) {
        words[places[runs.object(i)]++] = runs.run(i) - RunList.pack(first, 0);
      }
      for (int i = 0; i < objects; i++) {
        places[present[i]] = 0;
      }
      return to;
    }
  }

  public int count() {
    return words.length == 0 ? 0 : (int) words[0];
  }

  /** The parts of these runs, which are of one chunk, that lie in another, as positions in that. */
  public ObjectRuns movedTo(Box own, Box other) {
    if (count() == 0 || (own.min().equals(other.min()) && own.max().equals(other.max()))) {
      return this;
    }
    RunList moved = new RunList();
    for (int at = 1 + count(); at < words.length; ) {
      int first = RunList.startOf(words[at]);
      int end = (int) words[at + 1];
      for (at += 2; at < end; ) {
        long object = words[at++];
        for (int left = RunList.lengthOf(object); left > 0; left--) {
          Coords start = own.shape().positionOf(first + RunList.startOf(words[at]));
          Coords length = Coords.zyx(1, 1, RunList.lengthOf(words[at++]));
          Box part = Box.at(own.min().plus(start), length).intersect(other);
          if (!part.isEmpty()) {
            long position = other.shape().indexOf(part.min().minus(other.min()));
            moved.add((int) position, (int) part.volume(), RunList.startOf(object));
          }
        }
      }
    }
    return of(Arrays.copyOfRange(words, 1, 1 + count()), moved.sorted());
  }
}
