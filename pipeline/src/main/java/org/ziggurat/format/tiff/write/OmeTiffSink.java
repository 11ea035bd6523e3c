package org.ziggurat.format.tiff.write;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.Block;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.util.Crc;
import org.ziggurat.util.xml.XmlWriter;

/** Appends tiles to a BigTIFF file, which has no header until all else is in it. */
final class OmeTiffSink implements Sink {
  private final Plan plan;
  private final Dataset dataset;
  private final ChunkFile file;
  private final IdentityHashMap<Pyramid, CodedTiles> offers = new IdentityHashMap<>();

  OmeTiffSink(Plan plan, Dataset dataset, Store store) {
    this.plan = plan;
    this.dataset = dataset;
    file = new ChunkFile(store, plan, PageChain.HEAD_BYTES);
  }

  @Override
  public Source.Reader newReader(Pyramid pyramid, Source source, ReadMeter meter) {
    if (pyramid.copy().isEmpty()) {
      return source.newReader(meter);
    }
    TileCopier copier = new TileCopier(source, pyramid, tilesOf(pyramid), file, meter);
    // Measuring needs the full resolution's voxels.
    boolean halves = plan.tables().isEmpty() && HalvingCopier.suits(pyramid, pyramid.copy().get());
    return halves ? new HalvingCopier(copier) : copier;
  }

  /** A source is asked only once, since it may look through all its tiles to answer. */
  private synchronized CodedTiles tilesOf(Pyramid pyramid) {
    Series series = dataset.series().get(pyramid.series());
    OptionalInt label = pyramid.label();
    Source source = label.isPresent() ? series.labels().get(label.getAsInt()) : series.image();
    return offers.computeIfAbsent(pyramid, _ -> source.codedTiles().orElseThrow());
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    boolean isCopy = pyramid.copy().isPresent();
    boolean hasChecksums = TileChecksums.coversTiles(plan, pyramid);
    PlaneEncoder encoder =
        new PlaneEncoder(
            pyramid.compression(plan.compression()),
            pyramid.info().type(),
            PlaneEncoder.tile(pyramid.levels().getFirst()),
            arena);
    // Not every reader takes a tile without bytes, so a level's empty tiles share one of zeros.
    Map<Integer, ChunkFile.Entry> emptyTiles = new HashMap<>();
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        return isCopy && level == 0
            ? file.entryOf(pyramid.levels().getFirst(), chunk).length()
            : file.enter(pyramid.levels().get(level), chunk, append(level, chunk));
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        if (isCopy && level == 0) {
          return write(level, chunk);
        }
        file.enter(
            pyramid.levels().get(level),
            chunk,
            emptyTiles.computeIfAbsent(level, _ -> append(level, chunk)));
        return 0;
      }

      private ChunkFile.Entry append(int number, Block chunk) {
        Level level = pyramid.levels().get(number);
        MemorySegment tile = encoder.encode(chunk, level.shape(), PlaneEncoder.tile(level));
        return new ChunkFile.Entry(
            file.append(tile), (int) tile.byteSize(), hasChecksums ? Crc.of(tile) : 0);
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
  public void finish(List<Summary> summaries, ReceiptDraft draft) {
    Tail tail = file.tail();
    long start = tail.position();
    SharedTables tables = new SharedTables();
    for (Pyramid pyramid : plan.pyramids()) {
      if (pyramid.copy().isPresent()) {
        tables.write(pyramid, tilesOf(pyramid), tail);
      }
    }
    PageChain.First first = new PageChain(file, tail, plan, tables).write();
    XmlWriter images = OmeDescription.images(plan, dataset.plate());
    draft.addMetadata(OutputDriver.FILE_KEY, images.finish());
    Map<String, @Nullable Object> receipt = draft.toJson();
    receipt.put(TileChecksums.KEY, TileChecksums.write(file, tail, start, plan, first.head(0, 0)));
    byte[] xml = OmeDescription.withReceipt(images, receipt);
    long offset = tail.put(xml);
    tail.put(new byte[] {0});
    file.finish(tail, first.head(offset, xml.length + 1L));
  }
}
