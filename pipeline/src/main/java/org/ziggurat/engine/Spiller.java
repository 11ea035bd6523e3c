package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.planner.Spill;

/** Decodes into a {@link SpillFile} what one window's unfinished tasks will read. */
final class Spiller {
  private final PyramidBuilder builder;
  private final Spill spill;
  private final int pyramid;
  private Iterator<Box> reads;

  Spiller(PyramidBuilder builder, Spill spill, int pyramid, Box window) {
    this.builder = builder;
    this.spill = spill;
    this.pyramid = pyramid;
    reads = spill.reads(window);
  }

  void copy(Source source, SpillFile file) {
    ThreadScope scope = new ThreadScope(this::stop);
    scope.run("ziggurat-spill-", spill.threads(), () -> work(source, file));
    scope.throwIfFailed();
  }

  private void work(Source source, SpillFile file) {
    Box box = take();
    if (box == null) {
      return;
    }
    Counters counters = builder.counters();
    counters.useMemory(spill.threadBytes());
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(counters.source)) {
      MemorySegment voxels = arena.allocate(spill.readBytes(), 64);
      MemorySegment slot = arena.allocate(spill.slotBytes(), 64);
      for (; box != null; box = take()) {
        builder.control().checkpoint();
        long start = System.nanoTime();
        Block read = new Block(box, source.info().type(), voxels);
        reader.read(read);
        long decoded = System.nanoTime();
        counters.readingNanos.add(decoded - start);
        file.write(read, slot);
        counters.tileNanos.add(System.nanoTime() - decoded);
      }
    } finally {
      counters.useMemory(-spill.threadBytes());
    }
  }

  private synchronized @Nullable Box take() {
    while (reads.hasNext()) {
      Box box = reads.next();
      for (Coords task : box.cells(spill.stage().task()).positions()) {
        if (!builder.journal().isDone(PendingTasks.id(pyramid, spill.stage(), task))) {
          return box;
        }
      }
    }
    return null;
  }

  private synchronized void stop() {
    reads = Collections.emptyIterator();
  }
}
