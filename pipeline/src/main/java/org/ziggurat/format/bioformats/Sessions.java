package org.ziggurat.format.bioformats;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The sessions on one file: one for each thread that is reading, kept between reads and shared by
 * all series, because opening a file can take minutes.
 */
final class Sessions implements AutoCloseable {
  /** Bio-Formats works on the Java heap, so the reads of all files together get half of it. */
  private static final int HEAP_MIB =
      Math.clamp(Runtime.getRuntime().maxMemory() >> 21, 1, 1 << 20);

  private static final Semaphore HEAP = new Semaphore(HEAP_MIB, true);

  private final Supplier<Session> factory;
  private final Deque<Session> idle = new ArrayDeque<>();
  private boolean closed;

  Sessions(Session first, Supplier<Session> factory) {
    this.factory = factory;
    idle.push(first);
  }

  /** Lends a session, once the heap has room. One that fails is not lent again. */
  void lend(long heapBytes, Consumer<Session> work) {
    int mebibytes = Math.clamp(heapBytes >> 20, 1, HEAP_MIB);
    HEAP.acquireUninterruptibly(mebibytes);
    try {
      Session session = take().orElseGet(factory);
      boolean kept = false;
      try {
        work.accept(session);
        kept = keep(session);
      } finally {
        if (!kept) {
          session.close();
        }
      }
    } finally {
      HEAP.release(mebibytes);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Session::close);
    idle.clear();
  }

  private synchronized Optional<Session> take() {
    return Optional.ofNullable(idle.poll());
  }

  private synchronized boolean keep(Session session) {
    return !closed && idle.offerFirst(session);
  }
}
