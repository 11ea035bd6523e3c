package org.ziggurat.format.spatialdata.write;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.engine.Sink;
import org.ziggurat.format.Receipts;
import org.ziggurat.format.zarr.write.ZarrLevels;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.json.JsonValue;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.store.Store;
import org.ziggurat.summary.Summary;

/**
 * Writes a store that holds the plan's elements. Each has a receipt of its own, so that it can be
 * verified, replaced or deleted whatever becomes of the others.
 */
final class SpatialDataSink implements Sink {
  /** The member of a receipt that names its element. */
  static final String ELEMENT = "element";

  private final ZarrVersion zarr;
  private final List<Element> elements;
  private final Store store;
  private final IdentityHashMap<Pyramid, ZarrLevels> arrays = new IdentityHashMap<>();

  SpatialDataSink(ZarrVersion zarr, List<Element> elements, Compression compression, Store store) {
    this.zarr = zarr;
    this.elements = elements;
    this.store = store;
    for (Element element : elements) {
      arrays.put(
          element.pyramid(),
          new ZarrLevels(
              zarr, store, element.key(), element.pyramid(), compression, element.axes()));
    }
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    return requireNonNull(arrays.get(pyramid)).newWriter(arena);
  }

  @Override
  public void commit() {
    store.flush();
  }

  @Override
  public void finish(List<Summary> summaries, Object receipt) {
    Map<String, Object> documents = new LinkedHashMap<>();
    JsonValue images = new JsonValue(receipt, "", "").get("images");
    for (int index = 0; index < elements.size(); index++) {
      Element element = elements.get(index);
      Object own =
          Receipts.with(receipt, "images", List.of(requireNonNull(images.get(index).raw())));
      Map<String, @Nullable Object> attributes = element.attributes(zarr, summaries.get(index));
      attributes.put(Receipts.KEY, Receipts.with(own, ELEMENT, element.name()));
      documents.putAll(requireNonNull(arrays.get(element.pyramid())).documents());
      documents.putAll(zarr.groupDocuments(element.key(), attributes));
    }
    Catalogue catalogue = new Catalogue(zarr);
    for (String kind : Catalogue.kinds(elements)) {
      documents.putAll(catalogue.group(kind, new JsonValue(null, "", ""), elements));
    }
    ZarrVersion.write(store, documents);
    store.flush();
    ZarrVersion.write(store, catalogue.root(documents));
    store.flush();
  }
}
