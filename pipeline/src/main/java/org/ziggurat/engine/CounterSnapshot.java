package org.ziggurat.engine;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What one process has counted, in a form that can be sent to another and added up.
 *
 * @param bytesDone the uncompressed size of the finished chunks
 * @param peakMemoryBytes in a sum, the highest of any one part
 * @param levels finest first; a level that is left out has nothing done
 */
public record CounterSnapshot(
    long sourceBytes,
    long sourceBlocks,
    long outputBytesRead,
    long bytesWritten,
    long scratchBytesWritten,
    long bytesDone,
    long memoryBytes,
    long peakMemoryBytes,
    long readingNanos,
    long tileNanos,
    long writingNanos,
    List<Chunks> levels)
    implements Serializable {
  public static final CounterSnapshot ZERO =
      new CounterSnapshot(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, List.of());

  /** One level's chunks. The sizes are of those that were written. */
  public record Chunks(long done, long written, long rawBytes, long storedBytes)
      implements Serializable {}

  public CounterSnapshot {
    levels = List.copyOf(levels);
  }

  public CounterSnapshot plus(CounterSnapshot other) {
    List<Chunks> sums = new ArrayList<>();
    for (int level = 0; level < Math.max(levels.size(), other.levels.size()); level++) {
      Chunks a = level(level);
      Chunks b = other.level(level);
      sums.add(
          new Chunks(
              a.done + b.done,
              a.written + b.written,
              a.rawBytes + b.rawBytes,
              a.storedBytes + b.storedBytes));
    }
    return new CounterSnapshot(
        sourceBytes + other.sourceBytes,
        sourceBlocks + other.sourceBlocks,
        outputBytesRead + other.outputBytesRead,
        bytesWritten + other.bytesWritten,
        scratchBytesWritten + other.scratchBytesWritten,
        bytesDone + other.bytesDone,
        memoryBytes + other.memoryBytes,
        Math.max(peakMemoryBytes, other.peakMemoryBytes),
        readingNanos + other.readingNanos,
        tileNanos + other.tileNanos,
        writingNanos + other.writingNanos,
        sums);
  }

  Chunks level(int level) {
    return level < levels.size() ? levels.get(level) : new Chunks(0, 0, 0, 0);
  }
}
