package org.ziggurat.convert;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.List;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Block;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;

/** Wraps a sink so that it stores background chunks too. */
record DenseSink(Sink sink) implements Sink {
  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    Writer writer = sink.newWriter(pyramid, arena);
    return new Writer() {
      @Override
      public long write(int level, Block chunk) {
        return writer.write(level, chunk);
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        return writer.write(level, chunk);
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

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    sink.finish(summaries, receipt);
  }
}
