package org.ziggurat.progress;

import java.util.List;
import java.util.OptionalDouble;

/**
 * A conversion's counters at one moment. The last one is its report.
 *
 * @param seconds since the conversion began
 * @param secondsLeft empty until it can be estimated
 * @param fraction of the whole job, from 0 to 1
 * @param fractionDoneEarlier the part of that which a stopped run had finished. The other counters
 *     are of this run alone.
 * @param sourceBytes what the plan expects {@code sourceBytesRead} to reach, unless it is resumed
 * @param outputBytesRead voxel data read back from the output
 * @param bytesWritten to the output, indices and metadata included
 * @param scratchBytesWritten to temporary files
 * @param memoryBytes of the budget, in use now
 */
public record Progress(
    Phase phase,
    double seconds,
    OptionalDouble secondsLeft,
    double fraction,
    double fractionDoneEarlier,
    long sourceBytes,
    long sourceBytesRead,
    long sourceBlocksRead,
    long outputBytesRead,
    long bytesWritten,
    long scratchBytesWritten,
    long memoryBytes,
    long peakMemoryBytes,
    Effort effort,
    List<LevelProgress> levels) {

  public Progress {
    levels = List.copyOf(levels);
  }

  /** Whether it carries on from an earlier run. */
  public boolean isResumed() {
    return fractionDoneEarlier > 0;
  }

  /** The steps of a conversion, in order. */
  public enum Phase {
    WAITING,
    CONVERTING,
    /** Forcing data to disk and writing metadata. */
    FINISHING,
    /** Comparing the finished output with the source, if that was asked for. */
    VERIFYING,
    DONE
  }

  /**
   * Where the threads' time went, in seconds summed over threads. The largest is the bottleneck.
   *
   * @param reading fetching and decoding the source
   * @param computing reducing and compressing
   * @param writing handing bytes to the output, and waiting for it
   */
  public record Effort(double reading, double computing, double writing) {}
}
