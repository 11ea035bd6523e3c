package org.ziggurat.testing;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.List;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Block;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;

/** Stores nothing: the summary has a checksum of every chunk. */
public final class DiscardingSink implements Sink, Sink.Writer {
  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    return this;
  }

  @Override
  public long write(int level, Block chunk) {
    return 0;
  }

  @Override
  public long writeBackground(int level, Block chunk) {
    return 0;
  }

  @Override
  public void commit() {}

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {}

  @Override
  public void close() {}
}
