package org.ziggurat.kernel.measure;

import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.CompileEarly;

/**
 * Takes the {@link Moments} of each object in a chunk of one channel, on one thread.
 *
 * <p>Each band of the chunk is copied in one piece, since fetching its runs one by one would wait
 * for memory each time. A cell's runs are a dozen voxels long, and a loop over so few spends its
 * time starting and ending, so they are then laid end to end in a batch.
 */
public abstract class IntensityScanner {
  /** The most voxels that are added at once. */
  static final int BATCH = 4096;

  /** Runs are copied in multiples of this, so that most copies take the same path. */
  private static final int ROUNDING = 32;

  /** The voxels that a subclass needs room for. */
  static final int BAND_ROOM = ObjectRuns.BAND_VOXELS + ROUNDING;

  static final int BATCH_ROOM = BATCH + ROUNDING;

  private final int words;

  IntensityScanner(int words) {
    this.words = words;
  }

  /** Copies voxels to the start of the band. */
  abstract void load(MemorySegment voxels, int start, int count);

  /** Copies voxels from the band to the batch. */
  abstract void gather(int start, int to, int count);

  /** Adds the batch's first voxels to the moments at an index. */
  abstract void add(int count, long[] into, int at);

  /** Returns the number of objects, their labels, and then the moments of each. */
  public final long[] scan(ObjectRuns objects, MemorySegment voxels) {
    long[] runs = objects.words();
    int head = 1 + objects.count();
    long[] result = new long[head + objects.count() * words];
    System.arraycopy(runs, 0, result, 0, head);
    for (int at = head; at < runs.length; ) {
      load(voxels, RunList.startOf(runs[at]), RunList.lengthOf(runs[at]));
      int end = (int) runs[at + 1];
      for (at += 2; at < end; at += 1 + RunList.lengthOf(runs[at])) {
        scanObject(runs, at, result, head + RunList.startOf(runs[at]) * words);
      }
    }
    return result;
  }

  /** Adds the runs that follow an object's index, all of which lie in the band. */
  @CompileEarly(CompileEarly.SCALAR)
  void scanObject(long[] runs, int object, long[] into, int at) {
    int gathered = 0;
    int last = object + RunList.lengthOf(runs[object]);
    // The loop has no counter, because the JIT would waste time unrolling a counted loop.
    for (int i = object; i != last; ) {
      long run = runs[++i];
      int length = RunList.lengthOf(run);
      if (gathered + length > BATCH) {
        add(gathered, into, at);
        gathered = 0;
      }
      gather(RunList.startOf(run), gathered, (length + ROUNDING - 1) & -ROUNDING);
      gathered += length;
    }
    add(gathered, into, at);
  }
}
