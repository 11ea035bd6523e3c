package org.ziggurat.convert.verify;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;

/**
 * A sink that stores nothing, and compares each chunk with the stored level's.
 *
 * @param stored the output's levels, finest first; none to compare nothing
 * @param first the level that comparing starts at
 * @param firstLossy the level from which on {@link LossyTolerance} applies
 * @param onMismatch throws the error for a level and the index of a chunk that differs
 */
record MismatchSink(
    List<Source> stored,
    int first,
    int firstLossy,
    BiConsumer<Integer, Coords> onMismatch,
    ReadMeter meter)
    implements Sink {
  static MismatchSink comparingNothing() {
    return new MismatchSink(List.of(), 0, 0, (_, _) -> {}, new ReadMeter());
  }

  MismatchSink countingOn(ReadMeter other) {
    return new MismatchSink(stored, first, firstLossy, onMismatch, other);
  }

  long writerBytes(Pyramid pyramid) {
    long readers = stored.stream().mapToLong(level -> level.layout().readerBytes()).sum();
    return readers + (stored.isEmpty() ? 0 : 2 * chunkBytes(pyramid));
  }

  /** As {@link #writerBytes}, for levels that are not written yet. A reader holds three chunks. */
  static long likelyWriterBytes(Pyramid pyramid) {
    long chunks = pyramid.levels().stream().mapToLong(level -> level.chunk().volume()).sum();
    return 3 * chunks * pyramid.info().type().bytes() + 2 * chunkBytes(pyramid);
  }

  private static long chunkBytes(Pyramid pyramid) {
    return pyramid.levels().getFirst().chunk().volume() * pyramid.info().type().bytes();
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    long bytes = stored.isEmpty() ? 0 : chunkBytes(pyramid);
    MemorySegment actual = arena.allocate(bytes, 64);
    MemorySegment expected = arena.allocate(bytes, 64);
    Map<Integer, Source.Reader> readers = new HashMap<>();
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        if (!stored.isEmpty() && level >= first) {
          Box box = chunk.box().intersect(stored.get(level).info().bounds());
          Block found = new Block(box, chunk.type(), actual);
          readers.computeIfAbsent(level, _ -> stored.get(level).newReader(meter)).read(found);
          Block wanted = chunk;
          if (!box.contains(chunk.box())) {
            wanted = new Block(box, chunk.type(), expected);
            wanted.copyFrom(chunk);
          }
          boolean agrees =
              level < firstLossy
                  ? found.voxels().mismatch(wanted.voxels()) < 0
                  : LossyTolerance.holds(wanted, found);
          if (!agrees) {
            onMismatch.accept(level, box.min().floorDiv(chunk.box().shape()));
          }
        }
        return 0;
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        return write(level, chunk);
      }

      @Override
      public void close() {
        readers.values().forEach(Source.Reader::close);
      }
    };
  }

  @Override
  public void commit() {}

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {}
}
