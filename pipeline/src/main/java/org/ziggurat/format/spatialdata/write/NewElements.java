package org.ziggurat.format.spatialdata.write;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.measured.TableFolder;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** Elements for a store that exists. */
record NewElements(
    StoragePath root, ZarrVersion zarr, List<RasterElement> elements, List<TableElement> tables)
    implements OutputDriver.Addition {
  private static final List<String> ALL_KINDS =
      List.of("images", "labels", "points", "shapes", "tables", "table");

  /** A name belongs to one element of a store, whatever its kind and case. */
  void requireFreeNames() throws IOException {
    for (String kind : ALL_KINDS) {
      for (StoragePath entry :
          root.resolve(kind).isDirectory()
              ? root.resolve(kind).entries()
              : List.<StoragePath>of()) {
        String name = entry.fileName();
        for (String key : keys()) {
          if (key.substring(key.indexOf('/') + 1).equalsIgnoreCase(name)
              && !key.equals(kind + "/" + name)) {
            throw new ZigguratException(
                root
                    + " already has an element "
                    + kind
                    + "/"
                    + name
                    + "; choose another name with --element or --labels.");
          }
        }
      }
    }
  }

  @Override
  public List<String> keys() {
    return Stream.concat(
            elements.stream().map(RasterElement::key), tables.stream().map(TableElement::key))
        .toList();
  }

  @Override
  public Optional<JsonValue> receiptAt(String key) throws IOException {
    for (TableElement table : tables) {
      if (table.key().equals(key)) {
        return receiptAt(elements.get(table.labels()).key());
      }
    }
    return zarr.attributesIn(root.resolve(key)).get(Receipt.KEY).optional();
  }

  @Override
  public void register(Store store) throws IOException {
    ElementIndex catalogue = new ElementIndex(zarr);
    Map<String, Object> groups = new LinkedHashMap<>();
    for (String kind : ElementIndex.kinds(elements)) {
      groups.putAll(catalogue.group(kind, zarr.attributesIn(root.resolve(kind)), elements));
    }
    if (!tables.isEmpty()) {
      String kind = TableFolder.GROUP;
      groups.putAll(catalogue.group(kind, zarr.attributesIn(root.resolve(kind)), elements));
    }
    Map<String, Object> documents = new HashMap<>(groups);
    boolean isConsolidated = ElementIndex.isConsolidated(elements, tables);
    for (TableElement table : isConsolidated ? tables : List.<TableElement>of()) {
      readAllMetadata(table.key(), documents);
    }
    for (RasterElement element : isConsolidated ? elements : List.<RasterElement>of()) {
      readMetadata(element.key(), documents);
      for (int level = 0; level < element.pyramid().levels().size(); level++) {
        readMetadata(element.key() + "/" + level, documents);
      }
    }

    ZarrVersion.write(store, groups);
    store.flush();
    catalogue.refresh(root, this, documents, store);
    store.flush();
  }

  private void readAllMetadata(String node, Map<String, Object> documents) throws IOException {
    int before = documents.size();
    readMetadata(node, documents);
    if (documents.size() > before) { // Otherwise it is a folder of chunks.
      for (StoragePath entry : root.resolve(node).entries()) {
        if (entry.isDirectory()) {
          readAllMetadata(node + "/" + entry.fileName(), documents);
        }
      }
    }
  }

  private void readMetadata(String node, Map<String, Object> documents) throws IOException {
    for (String name : List.of("zarr.json", ".zgroup", ".zarray", ".zattrs")) {
      Object document = root.resolve(node).resolve(name).readJson().raw();
      if (document != null) {
        documents.put(node + "/" + name, document);
      }
    }
  }
}
