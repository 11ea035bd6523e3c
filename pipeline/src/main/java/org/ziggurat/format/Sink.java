package org.ziggurat.format;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.LongConsumer;
import org.ziggurat.image.Block;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.table.AnnData;

/** Where finished chunks go: one implementation for each output format. */
public interface Sink {
  /** A writer for one thread. Its buffers come from the arena. */
  Writer newWriter(Pyramid pyramid, Arena arena);

  /**
   * A reader of a pyramid's full resolution, for one thread. Where the pyramid is a {@linkplain
   * Pyramid#copy copy}, the sink gives a reader of its own, which stores each tile that it reads.
   * The writers still get those chunks afterwards, unless it is a {@link ReducingReader}.
   */
  default Source.Reader newReader(Pyramid pyramid, Source source, ReadMeter meter) {
    return source.newReader(meter);
  }

  /**
   * Makes durable every file whose chunks have all been written or skipped. Unless the output is
   * one file, several pyramids may be written, and committed, at once.
   */
  void commit();

  /**
   * Stores one of the plan's tables, after every chunk and before {@link #finish}. Only a format
   * that {@linkplain OutputRules#hasLabels has labels} is planned with any.
   */
  default void addTable(int index, AnnData table, ReceiptDraft receipt, JobControl control) {
    throw new UnsupportedOperationException();
  }

  /**
   * Writes the metadata that makes the output look finished, and makes it durable.
   *
   * @param summaries one for each pyramid of the plan
   * @param receipt to keep inside the output; it sees every document that goes into the store
   */
  void finish(List<Summary> summaries, ReceiptDraft receipt);

  /** Each chunk of each level goes to exactly one writer, once, in no particular order. */
  interface Writer extends AutoCloseable {
    /**
     * Stores a chunk, whose memory is valid only during the call.
     *
     * @param chunk has the full chunk shape, with zeros past the image's edge
     * @return the bytes stored
     */
    long write(int level, Block chunk);

    /**
     * The same, for a caller that has work of its own on the voxels. A writer that reads them piece
     * by piece can have that done on each piece just before, and find it in the cache.
     *
     * @param beforeReading is told how far into the chunk's memory the writer will have read, and
     *     always before any of that memory is changed
     */
    default long write(int level, Block chunk, LongConsumer beforeReading) {
      beforeReading.accept(chunk.voxels().byteSize());
      return write(level, chunk);
    }

    /**
     * Takes a chunk of nothing but zeros, which most formats need not store.
     *
     * @return the bytes stored
     */
    long writeBackground(int level, Block chunk);

    @Override
    void close();
  }
}
