package org.ziggurat.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.storage.StoreMeter;

/**
 * A conversion's live counters. Workers add to them without locking; anyone may take a snapshot.
 */
public final class Counters {
  /** The time left is not estimated until the job has run this long. */
  private static final double LEAST_SECONDS = 0.5;

  private record LevelCounters(
      LongAdder done, LongAdder written, LongAdder rawBytes, LongAdder storedBytes) {}

  final ReadMeter source = new ReadMeter();
  private final ReadMeter outputRead = new ReadMeter();
  final LongAdder readingNanos = new LongAdder();
  final LongAdder tileNanos = new LongAdder();

  private final Costs costs;
  private final JobControl control;
  private final StoreMeter output = new StoreMeter();
  private final StoreMeter scratch = new StoreMeter();
  private final List<LevelCounters> levels = new ArrayList<>();
  private final long[] chunks;
  private final LongAdder bytesDone = new LongAdder();
  private final LongAdder bytesDoneEarlier = new LongAdder();
  private final AtomicLong memory = new AtomicLong();
  private final AtomicLong peakMemory = new AtomicLong();
  private volatile CounterSnapshot elsewhere = CounterSnapshot.ZERO;
  private volatile Progress.Phase phase = Progress.Phase.WAITING;
  private volatile long startNanos;
  private volatile long endNanos;

  public Counters(List<Pyramid> pyramids, Costs costs, JobControl control) {
    this.costs = costs;
    this.control = control;
    long[] totals = new long[0];
    for (Pyramid pyramid : pyramids) {
      totals = Arrays.copyOf(totals, Math.max(totals.length, pyramid.levels().size()));
      for (int level = 0; level < pyramid.levels().size(); level++) {
        totals[level] += pyramid.levels().get(level).chunkCount();
      }
    }
    chunks = totals;
    while (levels.size() < chunks.length) {
      levels.add(
          new LevelCounters(new LongAdder(), new LongAdder(), new LongAdder(), new LongAdder()));
    }
  }

  public StoreMeter output() {
    return output;
  }

  public StoreMeter scratch() {
    return scratch;
  }

  public void enter(Progress.Phase next) {
    if (phase == Progress.Phase.WAITING) {
      startNanos = workingClock();
    }
    endNanos = workingClock();
    phase = next;
  }

  /** Counts a chunk, given the size of its part within the image and what was stored of it. */
  void chunkDone(int level, long rawBytes, long storedBytes) {
    LevelCounters counters = levels.get(level);
    counters.done.increment();
    bytesDone.add(rawBytes);
    if (storedBytes > 0) {
      counters.written.increment();
      counters.rawBytes.add(rawBytes);
      counters.storedBytes.add(storedBytes);
    }
  }

  /** Counts chunks that an earlier run finished. */
  void doneEarlier(int level, long count, long rawBytes) {
    levels.get(level).done.add(count);
    bytesDoneEarlier.add(rawBytes);
  }

  /** Counts the whole job as finished by an earlier run. */
  public void allDoneEarlier() {
    for (int level = 0; level < chunks.length; level++) {
      doneEarlier(level, chunks[level], level == 0 ? costs.outputBytes() : 0);
    }
  }

  /** Counts memory as taken, or for a negative size as given back. */
  public void useMemory(long bytes) {
    peakMemory.accumulateAndGet(memory.addAndGet(bytes), Math::max);
  }

  /** Sets all that other processes have done for this conversion so far. */
  public void setDoneElsewhere(CounterSnapshot totals) {
    elsewhere = totals;
  }

  /** Counts what a verification reads of the output. */
  public ReadMeter outputRead() {
    return outputRead;
  }

  /** The counts now, with those of other processes. */
  public CounterSnapshot totals() {
    List<CounterSnapshot.Chunks> perLevel = new ArrayList<>();
    for (LevelCounters level : levels) {
      perLevel.add(
          new CounterSnapshot.Chunks(
              level.done.sum(),
              level.written.sum(),
              level.rawBytes.sum(),
              level.storedBytes.sum()));
    }
    return elsewhere.plus(
        new CounterSnapshot(
            source.bytes(),
            source.blocks(),
            outputRead.bytes(),
            output.bytesWritten(),
            scratch.bytesWritten(),
            bytesDone.sum(),
            memory.get(),
            peakMemory.get(),
            readingNanos.sum(),
            tileNanos.sum(),
            output.writingNanos() + scratch.writingNanos(),
            perLevel));
  }

  public Progress snapshot() {
    Progress.Phase now = phase;
    CounterSnapshot totals = totals();
    boolean running = now != Progress.Phase.WAITING && now != Progress.Phase.DONE;
    double seconds = (double) ((running ? workingClock() : endNanos) - startNanos) / 1e9;
    double done = (double) totals.bytesDone();
    double left = (double) (costs.outputBytes() - bytesDoneEarlier.sum()) - done;
    boolean canTell = running && done > 0 && seconds >= LEAST_SECONDS;
    List<LevelProgress> perLevel = new ArrayList<>();
    for (int level = 0; level < chunks.length; level++) {
      CounterSnapshot.Chunks counts = totals.level(level);
      perLevel.add(
          new LevelProgress(
              level,
              chunks[level],
              counts.done(),
              counts.written(),
              counts.rawBytes(),
              counts.storedBytes()));
    }
    return new Progress(
        now,
        seconds,
        canTell ? OptionalDouble.of(seconds * left / done) : OptionalDouble.empty(),
        1 - left / (double) costs.outputBytes(),
        (double) bytesDoneEarlier.sum() / (double) costs.outputBytes(),
        costs.sourceBytesToRead(),
        totals.sourceBytes(),
        totals.sourceBlocks(),
        output.bytesRead(),
        totals.bytesWritten(),
        totals.scratchBytesWritten(),
        totals.memoryBytes(),
        totals.peakMemoryBytes(),
        new Progress.Effort(
            (double) totals.readingNanos() / 1e9,
            (double) Math.max(0, totals.tileNanos() - totals.writingNanos()) / 1e9,
            (double) totals.writingNanos() / 1e9),
        perLevel);
  }

  /** A snapshot that takes in the verification which followed the conversion. */
  public Progress snapshot(Progress verification, long outputBytesRead) {
    Progress written = snapshot();
    return new Progress(
        written.phase(),
        written.seconds(),
        verification.secondsLeft(),
        verification.fraction(),
        written.fractionDoneEarlier(),
        written.sourceBytes(),
        written.sourceBytesRead(),
        written.sourceBlocksRead(),
        outputBytesRead,
        written.bytesWritten(),
        written.scratchBytesWritten(),
        verification.memoryBytes(),
        Math.max(written.peakMemoryBytes(), verification.peakMemoryBytes()),
        written.effort(),
        written.levels());
  }

  /** A clock that stands still during a pause. */
  private long workingClock() {
    return System.nanoTime() - control.pausedNanos();
  }
}
