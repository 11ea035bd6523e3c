package org.ziggurat.convert.measure;

import static java.util.Objects.requireNonNull;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Block;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.table.AnnData;

/** Wraps a sink, so that each full-resolution chunk is measured on its way there. */
public final class MeasuringSink implements Sink {
  private final Sink sink;
  private final Measurer measurer;
  private final Plan plan;
  private final List<MaskedImage> images;
  private final JobControl control;
  private final IdentityHashMap<Pyramid, Integer> indices = new IdentityHashMap<>();

  /** Finishing gives the plan's tables, which are of these images, to the wrapped sink. */
  public MeasuringSink(
      Sink sink, Measurer measurer, Plan plan, List<MaskedImage> images, JobControl control) {
    this.sink = sink;
    this.measurer = measurer;
    this.plan = plan;
    this.images = images;
    this.control = control;
    plan.pyramids().forEach(pyramid -> indices.put(pyramid, indices.size()));
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    BiConsumer<Block, Boolean> measure = measurer.newConsumer(requireNonNull(indices.get(pyramid)));
    Writer writer = sink.newWriter(pyramid, arena);
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        return write(level, chunk, _ -> {});
      }

      @Override
      public long write(int level, Block chunk, LongConsumer beforeReading) {
        if (level == 0) {
          measure.accept(chunk, false); // First, because a codec may change the voxels.
        }
        return writer.write(level, chunk, beforeReading);
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        if (level == 0) {
          measure.accept(chunk, true);
        }
        return writer.writeBackground(level, chunk);
      }

      @Override
      public void close() {
        writer.close();
      }
    };
  }

  @Override
  public Source.Reader newReader(Pyramid pyramid, Source source, ReadMeter meter) {
    return sink.newReader(pyramid, source, meter);
  }

  @Override
  public void commit() {
    sink.commit();
  }

  /** One table is in memory at a time, so a plate needs no more than its fullest field. */
  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    for (int index = 0; index < images.size(); index++) {
      try (AnnData table =
          measurer.table(List.of(plan.tables().get(index)), List.of(images.get(index)))) {
        sink.addTable(index, table, receipt, control);
      }
    }
    sink.finish(summaries, receipt);
  }
}
