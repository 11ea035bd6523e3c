package org.ziggurat.storage;

import java.util.concurrent.atomic.LongAdder;

/** The counters of a {@link MeteredStore}. */
public final class StoreMeter {
  private final LongAdder bytesWritten = new LongAdder();
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder writingNanos = new LongAdder();

  void wrote(long bytes, long startNanos) {
    bytesWritten.add(bytes);
    writingNanos.add(System.nanoTime() - startNanos);
  }

  void read(long bytes) {
    bytesRead.add(bytes);
  }

  public long bytesWritten() {
    return bytesWritten.sum();
  }

  public long bytesRead() {
    return bytesRead.sum();
  }

  public long writingNanos() {
    return writingNanos.sum();
  }
}
