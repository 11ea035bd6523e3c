package org.ziggurat.format.anndata;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.image.ReadMeter;

/** The buffers and decoders of one open table, which its readers borrow and closing frees. */
public final class TableBuffers {
  private final Object file;
  private final ReadMeter meter;
  private final Deque<DecodeBuffers> idle = new ConcurrentLinkedDeque<>();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private boolean isClosed;

  public TableBuffers(Object file, ReadMeter meter) {
    this.file = file;
    this.meter = meter;
  }

  /**
   * Does some reading, during which the table stays open.
   *
   * @throws IllegalStateException if it has been closed
   */
  public <T> T get(Function<DecodeBuffers, T> reading) {
    Lock shared = lock.readLock();
    shared.lock();
    try {
      if (isClosed) {
        throw new IllegalStateException(file + " has been closed");
      }
      DecodeBuffers buffers = idle.poll();
      buffers = buffers == null ? new DecodeBuffers(meter) : buffers;
      try {
        return reading.apply(buffers);
      } finally {
        idle.push(buffers);
      }
    } finally {
      shared.unlock();
    }
  }

  /** As {@link #get}, for reading that gives nothing back. */
  public void use(Consumer<DecodeBuffers> reading) {
    get(
        buffers -> {
          reading.accept(buffers);
          return buffers;
        });
  }

  /** Waits for the reads that are under way. */
  public void close() {
    lock.writeLock().lock();
    try {
      isClosed = true;
      idle.forEach(DecodeBuffers::close);
      idle.clear();
    } finally {
      lock.writeLock().unlock();
    }
  }
}
