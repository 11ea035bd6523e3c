package org.ziggurat.image;

import java.util.concurrent.atomic.LongAdder;

/** Counts what readers take from storage. Any number of threads may share one. */
public final class ReadMeter {
  private final LongAdder bytes = new LongAdder();
  private final LongAdder blocks = new LongAdder();

  /** Records blocks of the source's {@link Layout}, and their size as stored. */
  public void add(long blockCount, long storedBytes) {
    blocks.add(blockCount);
    bytes.add(storedBytes);
  }

  public long bytes() {
    return bytes.sum();
  }

  public long blocks() {
    return blocks.sum();
  }
}
