package org.ziggurat.format.spatialdata.write;

import static java.util.Objects.requireNonNull;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.format.measured.TableFolder;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.format.zarr.write.ZarrLevels;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.UserData;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * Writes a store that holds the plan's elements. Each has a receipt of its own, so that it can be
 * verified, replaced or deleted whatever becomes of the others.
 */
final class SpatialDataSink implements Sink {
  /** The member of a receipt that names its element. */
  static final String ELEMENT = "element";

  /** The member that names the tables which were measured with an element of labels. */
  static final String TABLES = "tables";

  private final Plan plan;
  private final List<TableElement> tables;
  private final Map<String, Object> tableDocuments = new LinkedHashMap<>();
  private final ZarrVersion zarr;
  private final List<RasterElement> elements;
  private final UserData root;
  private final Store store;
  private final IdentityHashMap<Pyramid, ZarrLevels> arrays = new IdentityHashMap<>();

  SpatialDataSink(
      ZarrVersion zarr, List<RasterElement> elements, UserData root, Plan plan, Store store) {
    this.plan = plan;
    tables = TableElement.of(plan, elements, root.attachments());
    this.root = root;
    this.zarr = zarr;
    this.elements = elements;
    this.store = store;
    for (RasterElement element : elements) {
      arrays.put(
          element.pyramid(),
          new ZarrLevels(
              zarr, store, element.key(), element.pyramid(), plan.compression(), element.axes()));
    }
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    return requireNonNull(arrays.get(pyramid)).newWriter(arena);
  }

  /** Writes an element's metadata, and returns its files by their keys. */
  private Map<String, Object> describe(int index, Summary summary, ReceiptDraft draft) {
    RasterElement element = elements.get(index);
    Map<String, Object> documents = requireNonNull(arrays.get(element.pyramid())).documents();
    ZarrVersion.write(store, documents);
    Supplier<Object> receipt =
        () -> {
          Map<String, @Nullable Object> own = draft.toJson(index, element.key());
          own.put(ELEMENT, element.name());
          List<String> names =
              tables.stream()
                  .filter(each -> each.labels() == index)
                  .map(TableElement::name)
                  .toList();
          if (!names.isEmpty()) {
            own.put(TABLES, names);
          }
          return own;
        };
    documents.putAll(
        zarr.writeGroup(store, element.key(), element.attributes(zarr, summary), draft, receipt));
    return documents;
  }

  @Override
  public void commit() {
    store.flush();
  }

  @Override
  public void addTable(int index, AnnData table, ReceiptDraft receipt, JobControl control) {
    TableElement element = tables.get(index);
    receipt.assignCopies(element.key(), element.labels());
    Map<String, Object> documents =
        new TableFolder(element.key(), zarr)
            .write(element.annotating(table), plan, store, receipt, control);
    if (ElementIndex.isConsolidated(elements, tables)) {
      tableDocuments.putAll(documents);
    }
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft draft) {
    // Readers that find consolidated metadata see nothing that it leaves out, and do without it.
    boolean isConsolidated =
        ElementIndex.isConsolidated(elements, tables) && root.attachments().isEmpty();
    AttachmentCopy.allOf(root, "", zarr).forEach(copy -> copy.write(store, draft));
    Map<String, Object> copies = new LinkedHashMap<>();
    for (int index = 0; index < elements.size(); index++) {
      Map<String, Object> documents = describe(index, summaries.get(index), draft);
      if (isConsolidated) {
        copies.putAll(documents);
      }
    }
    if (TableElement.needGroup(tables, root)) {
      Map<String, Object> group = zarr.groupDocuments(TableFolder.GROUP, Json.object());
      ZarrVersion.write(store, group);
      if (isConsolidated) {
        copies.putAll(group);
        copies.putAll(tableDocuments);
      }
    }
    ElementIndex catalogue = new ElementIndex(zarr);
    for (String kind : ElementIndex.kinds(elements)) {
      Map<String, Object> group = catalogue.group(kind, new JsonValue(null, "", ""), elements);
      ZarrVersion.write(store, group);
      if (isConsolidated) {
        copies.putAll(group);
      }
    }
    store.flush();
    ZarrVersion.write(store, catalogue.root(copies, root));
    store.flush();
  }
}
