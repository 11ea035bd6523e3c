package org.ziggurat.format.hdf5.write;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.Sink;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.Block;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;

/** Appends chunks to an HDF5 file, which has no signature until all else is in it. */
final class Hdf5Sink implements Sink {
  private final Plan plan;
  private final Store store;
  private final String name;
  private final ChunkFile file;

  Hdf5Sink(Plan plan, Store store, String name) {
    this.plan = plan;
    this.store = store;
    this.name = name;
    file = new ChunkFile(store, plan, Groups.SUPERBLOCK_BYTES);
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    Encoder encoder =
        Encoder.withZlib(plan.compression(), pyramid.info().type(), Chunks.bytes(pyramid), arena);
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        MemorySegment encoded = encoder.encode(chunk);
        return file.enter(
            pyramid.levels().get(level),
            chunk,
            new ChunkFile.Entry(file.append(encoded), (int) encoded.byteSize(), 0));
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        return file.enter(pyramid.levels().get(level), chunk, ChunkFile.Entry.ABSENT);
      }

      @Override
      public void close() {
        encoder.close();
      }
    };
  }

  @Override
  public void commit() {
    file.commit();
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    Setups setups = new Setups(plan);
    store.putWhole(SidecarXml.KEY, SpimXml.of(setups, "hdf5", name));
    receipt.addMetadata(OutputDriver.FILE_KEY, Hdf5Contents.written(setups));
    Tail tail = file.tail();
    long root =
        new Hdf5Directory(file, tail, setups, plan.compression())
            .write(Json.write(receipt.toJson()));
    file.finish(tail, Groups.superblock(root, tail.position()));
    store.flush();
  }
}
