package org.ziggurat.format.bioformats;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The Bio-Formats readers of one file: one for each thread that is reading. They are kept between
 * reads and shared by all series, because opening a file can take minutes.
 */
final class ReaderPool implements AutoCloseable {
  /** Bio-Formats works on the Java heap, so the reads of all files together get half of it. */
  private static final int HEAP_MIB =
      Math.clamp(Runtime.getRuntime().maxMemory() >> 21, 1, 1 << 20);

  private static final Semaphore HEAP = new Semaphore(HEAP_MIB, true);

  private final Supplier<ReaderThread> factory;
  private final Deque<ReaderThread> idle = new ArrayDeque<>();
  private boolean closed;

  ReaderPool(ReaderThread first, Supplier<ReaderThread> factory) {
    this.factory = factory;
    idle.push(first);
  }

  /** Runs some work with a reader, once the heap has room. A reader that fails is closed. */
  void withReader(long heapBytes, Consumer<ReaderThread> work) {
    int mebibytes = Math.clamp(heapBytes >> 20, 1, HEAP_MIB);
    HEAP.acquireUninterruptibly(mebibytes);
    try {
      ReaderThread thread = take().orElseGet(factory);
      boolean kept = false;
      try {
        work.accept(thread);
        kept = keep(thread);
      } finally {
        if (!kept) {
          thread.close();
        }
      }
    } finally {
      HEAP.release(mebibytes);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(ReaderThread::close);
    idle.clear();
  }

  private synchronized Optional<ReaderThread> take() {
    return Optional.ofNullable(idle.poll());
  }

  private synchronized boolean keep(ReaderThread thread) {
    return !closed && idle.offerFirst(thread);
  }
}
