package org.ziggurat.format.spatialdata.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.UserData;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** The metadata by which a store lists its elements: two groups, and a consolidated copy of all. */
record ElementIndex(ZarrVersion zarr) {
  /** Zarr v2's consolidated metadata. Early versions of SpatialData left out the dot. */
  private static final List<String> V2_FILES = List.of(".zmetadata", "zmetadata");

  private static final String V3_FILE = "zarr.json";
  private static final String V3_KEY = "consolidated_metadata";

  /** About 10 MiB of metadata. */
  private static final int MOST_CONSOLIDATED = 1000;

  /** A table has about as much metadata as this many images. */
  private static final int ELEMENTS_PER_TABLE = 3;

  /** Readers hold the root in memory, and Ziggurat's takes none over 32 MiB. */
  private static final int LARGEST_ROOT_BYTES = 24 << 20;

  /** Whether elements are few enough for the root to hold a copy of their metadata. */
  static boolean isConsolidated(List<RasterElement> elements, List<TableElement> tables) {
    return elements.size() + ELEMENTS_PER_TABLE * tables.size() <= MOST_CONSOLIDATED;
  }

  /** The files of the group {@code images} or {@code labels}, with these among its attributes. */
  Map<String, Object> group(String kind, JsonValue attributes, List<RasterElement> added) {
    Map<String, @Nullable Object> changed = copy(attributes);
    if (kind.equals("labels")) {
      JsonValue holder = zarr == ZarrVersion.V3 ? attributes.get("ome") : attributes;
      Set<String> names = new LinkedHashSet<>();
      holder.get("labels").items().forEach(name -> names.add(name.asText()));
      added.stream().filter(RasterElement::isLabels).forEach(element -> names.add(element.name()));
      Map<String, @Nullable Object> list = copy(holder);
      list.put("labels", List.copyOf(names));
      changed.putAll(zarr == ZarrVersion.V3 ? Json.object("ome", list) : list);
    }
    return zarr.groupDocuments(kind, changed);
  }

  /** The kinds that some of the elements are of. */
  static List<String> kinds(List<RasterElement> elements) {
    return RasterElement.KINDS.stream()
        .filter(kind -> elements.stream().anyMatch(each -> each.key().startsWith(kind + "/")))
        .toList();
  }

  /** The root of a new store, with a copy of these metadata files if there are any. */
  Map<String, Object> root(Map<String, Object> documents, UserData user) {
    Map<String, @Nullable Object> attributes =
        Json.object(
            "spatialdata_attrs", Json.object("version", zarr == ZarrVersion.V3 ? "0.2" : "0.1"));
    user.attributes().forEach(attributes::putIfAbsent);
    user.section(NgffNames.OME).forEach(attributes::putIfAbsent);
    if (zarr == ZarrVersion.V2 || documents.isEmpty()) {
      return zarr.groupDocuments("", attributes);
    }
    Object consolidated =
        Json.object(
            "kind",
            "inline",
            "must_understand",
            false,
            "metadata",
            merged(Json.object(), documents));
    return Map.of(
        V3_FILE,
        Json.object(
            "zarr_format",
            3,
            "node_type",
            "group",
            "attributes",
            attributes,
            V3_KEY,
            consolidated));
  }

  /**
   * A store's consolidated metadata, where it has any, with elements replaced by these files. A
   * copy that has grown too large is dropped, since readers then look at the elements themselves.
   *
   * @param store of the root, from which Zarr v2's copy may be deleted
   */
  void refresh(StoragePath root, NewElements added, Map<String, Object> documents, Store store)
      throws IOException {
    Set<String> keys = Set.copyOf(added.keys());
    for (String name : zarr == ZarrVersion.V3 ? List.of(V3_FILE) : V2_FILES) {
      JsonValue document = root.resolve(name).readJson();
      JsonValue holder = zarr == ZarrVersion.V3 ? document.get(V3_KEY) : document;
      if (holder.get("metadata").isPresent()) {
        Map<String, @Nullable Object> kept = copy(holder.get("metadata"));
        kept.keySet().removeIf(path -> keys.contains(path.replaceFirst("^([^/]*/[^/]*)/.*", "$1")));
        Map<String, @Nullable Object> consolidated = copy(holder);
        consolidated.put("metadata", merged(kept, documents));
        Map<String, @Nullable Object> whole = copy(document);
        whole.putAll(zarr == ZarrVersion.V3 ? Json.object(V3_KEY, consolidated) : consolidated);
        byte[] bytes = Json.write(whole);
        if (isConsolidated(added.elements(), added.tables())
            && bytes.length <= LARGEST_ROOT_BYTES) {
          store.putWhole(name, bytes);
        } else if (zarr == ZarrVersion.V3) {
          whole.remove(V3_KEY);
          store.putJson(name, whole);
        } else {
          store.delete(name);
        }
      }
    }
  }

  /** As {@link OutputDriver#consolidatedMetadata}. */
  Map<String, Object> consolidated(StoragePath root) throws IOException {
    Map<String, Object> copies = new HashMap<>();
    for (String name : zarr == ZarrVersion.V3 ? List.of(V3_FILE) : V2_FILES) {
      JsonValue document = root.resolve(name).readJson();
      JsonValue entries =
          (zarr == ZarrVersion.V3 ? document.get(V3_KEY) : document).get("metadata");
      for (String path : entries.keys()) {
        JsonValue copy = entries.get(path);
        String key = zarr == ZarrVersion.V3 ? path + "/" + V3_FILE : path;
        JsonValue attributes = zarr == ZarrVersion.V3 ? copy.get("attributes") : copy;
        if (attributes.get(Receipt.KEY).isPresent() && !root.resolve(key).exists()) {
          throw ZigguratException.damagedOutput(
              root, root.resolve(key) + " is listed, but missing");
        }
        copy.optional().ifPresent(present -> copies.put(key, requireNonNull(present.raw())));
      }
    }
    return copies;
  }

  /** Throws unless the groups above an element still lead a reader to it. */
  void requireListed(StoragePath root, String key) throws IOException {
    String kind = key.substring(0, key.indexOf('/'));
    StoragePath group = root.resolve(kind).resolve(zarr == ZarrVersion.V3 ? V3_FILE : ".zgroup");
    if (!group.readJson().get("zarr_format").isPresent()) {
      throw ZigguratException.damagedOutput(root, group + " is missing");
    }
  }

  /** zarr-python needs the members of a group side by side, and shallow nodes first. */
  private Map<String, @Nullable Object> merged(
      Map<String, @Nullable Object> entries, Map<String, Object> documents) {
    Map<String, @Nullable Object> sorted =
        new TreeMap<>(
            Comparator.comparingLong((String path) -> path.chars().filter(c -> c == '/').count())
                .thenComparing(Comparator.naturalOrder()));
    sorted.putAll(entries);
    documents.forEach(
        (file, document) ->
            sorted.put(
                zarr == ZarrVersion.V3 ? file.substring(0, file.lastIndexOf('/')) : file,
                document));
    return sorted;
  }

  private static Map<String, @Nullable Object> copy(JsonValue object) {
    Map<String, @Nullable Object> copy = Json.object();
    object.keys().forEach(key -> copy.put(key, object.get(key).raw()));
    return copy;
  }
}
