package org.ziggurat.app.queue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.ziggurat.progress.Progress;

/** The recent speeds of reading and of writing, in bytes a second. */
public final class RateHistory {
  private static final int MOST_SAMPLES = 60;

  private static final double LEAST_SECONDS = 0.7;

  private final Deque<Sample> samples = new ArrayDeque<>();
  private double seconds;
  private long read;
  private long written;

  /** The mean speeds over one short stretch of time. */
  public record Sample(double read, double written) {}

  /** Oldest first. */
  public List<Sample> samples() {
    return List.copyOf(samples);
  }

  void add(Progress now) {
    double elapsed = now.seconds() - seconds;
    if (elapsed < LEAST_SECONDS) {
      return;
    }
    samples.add(
        new Sample(
            (double) (now.sourceBytesRead() - read) / elapsed,
            (double) (now.bytesWritten() - written) / elapsed));
    if (samples.size() > MOST_SAMPLES) {
      samples.remove();
    }
    seconds = now.seconds();
    read = now.sourceBytesRead();
    written = now.bytesWritten();
  }
}
