package org.ziggurat.format.zip.write;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Block;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;

/**
 * The sink of OME-Zarr 0.5, writing into an archive. Its receipt lists the archive's entries, and
 * so is that of the folder which unzipping gives.
 */
final class OzxSink implements Sink {
  private final Plan plan;
  private final ReceiptDraft entries;
  private final OzxStore store;
  private final Sink zarr;

  /**
   * A shard of background has no entry, so only this count shows that the archive of a journalled
   * task has been lost.
   */
  private final AtomicLong chunks;

  OzxSink(Plan plan, Dataset dataset, Store folder) {
    this.plan = plan;
    Inventory inventory = NgffDriver.V05.inventory(plan, dataset);
    entries = new ReceiptDraft(inventory);
    store = new OzxStore(folder, () -> MetadataRoom.of(plan, dataset, inventory), entries::written);
    zarr = NgffDriver.V05.newSink(plan, dataset, store);
    chunks = new AtomicLong(store.earlierChunks());
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    Writer writer = zarr.newWriter(pyramid, arena);
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        chunks.incrementAndGet();
        return writer.write(level, chunk);
      }

      @Override
      public long write(int level, Block chunk, LongConsumer beforeReading) {
        chunks.incrementAndGet();
        return writer.write(level, chunk, beforeReading);
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        chunks.incrementAndGet();
        return writer.writeBackground(level, chunk);
      }

      @Override
      public void close() {
        writer.close();
      }
    };
  }

  @Override
  public void commit() {
    store.commit(chunks.get());
  }

  @Override
  public void addTable(int index, AnnData table, ReceiptDraft receipt, JobControl control) {
    zarr.addTable(index, table, entries, control);
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    long planned =
        plan.pyramids().stream()
            .flatMap(pyramid -> pyramid.levels().stream())
            .mapToLong(Level::chunkCount)
            .sum();
    if (chunks.get() < planned) {
      throw ChunkFile.lost();
    }
    zarr.finish(summaries, entries.describing(receipt.described()));
    store.finish();
  }
}
