package org.ziggurat.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Ranges of an array's rows, whose values are wanted one after another. */
final class Runs {
  private long[] starts = new long[4];

  /** Where each run goes in the result, and then the result's length. */
  private long[] targets = new long[5];

  private int count;

  /** A range of rows, and its place in the result. */
  interface Part {
    void accept(long start, long length, long target);
  }

  static Runs of(long start, long length) {
    Runs runs = new Runs();
    runs.add(start, length);
    return runs;
  }

  void add(long start, long length) {
    if (length > 0 && count > 0 && start == end(count - 1)) {
      targets[count] += length;
    } else if (length > 0) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, Math.multiplyExact(2, count));
        targets = Arrays.copyOf(targets, starts.length + 1);
      }
      starts[count] = start;
      targets[count + 1] = targets[count] + length;
      count++;
    }
  }

  long rowCount() {
    return targets[count];
  }

  void forEach(Part action) {
    for (int run = 0; run < count; run++) {
      action.accept(starts[run], end(run) - starts[run], targets[run]);
    }
  }

  /** The runs cut at the multiples of a number of rows, so that each piece is read only once. */
  List<Window> windows(long rowsEach) {
    LongStream.Builder pieces = LongStream.builder();
    for (int run = 0; run < count; run++) {
      for (long window = starts[run] / rowsEach; window * rowsEach < end(run); window++) {
        pieces.add((long) Math.toIntExact(window) << 32 | run);
      }
    }
    long[] sorted = pieces.build().toArray();
    Arrays.sort(sorted);
    List<Window> windows = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= sorted.length; to++) {
      if (to == sorted.length || sorted[to] >> 32 != sorted[from] >> 32) {
        windows.add(new Window(sorted, from, to, rowsEach));
        from = to;
      }
    }
    return windows;
  }

  private long end(int run) {
    return starts[run] + targets[run + 1] - targets[run];
  }

  /** The parts of runs that lie between two neighbouring cuts. */
  final class Window {
    private final long[] pieces;
    private final int from;
    private final int to;
    private final long lower;
    private final long upper;
    private long first = Long.MAX_VALUE;
    private long end;

    private Window(long[] pieces, int from, int to, long rows) {
      this.pieces = pieces;
      this.from = from;
      this.to = to;
      lower = (pieces[from] >> 32) * rows;
      upper = lower + rows;
      for (int piece = from; piece < to; piece++) {
        int run = (int) pieces[piece];
        first = Math.min(first, Math.max(lower, starts[run]));
        end = Math.max(end, Math.min(upper, end(run)));
      }
    }

    /** The first row that is wanted. */
    long first() {
      return first;
    }

    /** The number of rows from the first that is wanted to the last. */
    long span() {
      return end - first;
    }

    int partCount() {
      return to - from;
    }

    long wantedRows() {
      long[] sum = {0};
      forEach((_, length, _) -> sum[0] += length);
      return sum[0];
    }

    void forEach(Part action) {
      for (int piece = from; piece < to; piece++) {
        int run = (int) pieces[piece];
        long start = Math.max(lower, starts[run]);
        action.accept(start, Math.min(upper, end(run)) - start, targets[run] + start - starts[run]);
      }
    }
  }
}
