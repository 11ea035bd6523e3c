package org.ziggurat.format.n5.write;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.format.n5.plugin.N5Dataset;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;

/** Writes an N5 container. No attributes exist until every block does, and the root's come last. */
final class N5Sink implements Sink {
  /** The last version whose readers, old and new, all take what is written here. */
  private static final String VERSION = "2.5.1";

  private final Plan plan;
  private final N5Layout layout;
  private final Store store;
  private final BiFunction<Pyramid, Arena, BlockWriter> writers;

  N5Sink(Plan plan, N5Layout layout, Store store, BiFunction<Pyramid, Arena, BlockWriter> writers) {
    this.plan = plan;
    this.layout = layout;
    this.store = store;
    this.writers = writers;
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    return writers
        .apply(pyramid, arena)
        .into(datasetsOf(pyramid), (level, corner) -> layout.path(pyramid, level, corner));
  }

  private List<N5Dataset> datasetsOf(Pyramid pyramid) {
    return pyramid.levels().stream()
        .map(
            level ->
                new N5Dataset(
                    level, layout.axes(pyramid), pyramid.info().type(), plan.compression()))
        .toList();
  }

  @Override
  public void commit() {
    store.flush();
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    plan.pyramids().forEach(this::describe);
    layout.describe(store);
    store.flush();
    Map<String, @Nullable Object> root = Json.object("n5", VERSION);
    root.putAll(layout.rootAttributes());
    receipt.addMetadata(N5Node.ATTRIBUTES, root);
    root.put(Receipt.KEY, receipt.toJson());
    N5Layout.writeAttributes(store, "", root);
    store.flush();
  }

  private void describe(Pyramid pyramid) {
    List<N5Dataset> datasets = datasetsOf(pyramid);
    // Each position along an axis that the datasets lack has a dataset of its own.
    Coords apart =
        Coords.of(
            axis -> layout.axes(pyramid).contains(axis) ? 1 : pyramid.info().shape().get(axis));
    for (int level = 0; level < datasets.size(); level++) {
      Map<String, @Nullable Object> attributes = datasets.get(level).attributes();
      attributes.putAll(layout.datasetAttributes(pyramid, level));
      for (Coords position : Box.of(apart).positions()) {
        N5Layout.writeAttributes(store, layout.path(pyramid, level, position), attributes);
      }
    }
  }
}
