package org.ziggurat.format.zarr.write;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.json.Json;
import org.ziggurat.json.JsonValue;
import org.ziggurat.settings.Compression;
import org.ziggurat.store.Store;

/** What differs between the two versions of Zarr. */
public enum ZarrVersion {
  V2,
  V3;

  /** The key of a chunk or a shard below its array. */
  String key(String array, Coords index) {
    StringBuilder key = new StringBuilder(array).append(this == V3 ? "/c" : "");
    for (Axis axis : Axis.ALL) {
      key.append('/').append(index.get(axis));
    }
    return key.toString();
  }

  public List<Compression.Codec> codecs() {
    return List.of(Compression.Codec.values());
  }

  /** The file that holds a group's attributes. */
  public String attributesFile() {
    return this == V3 ? "zarr.json" : ".zattrs";
  }

  /**
   * Writes a group. Its attributes appear whole, and last.
   *
   * @param path empty for the root
   */
  public void writeGroup(Store store, String path, Map<String, @Nullable Object> attributes) {
    String folder = path.isEmpty() ? "" : path + "/";
    if (this == V2) {
      store.putWhole(folder + ".zgroup", Json.write(Json.object("zarr_format", 2)));
    }
    Object document =
        this == V2
            ? attributes
            : Json.object("zarr_format", 3, "node_type", "group", "attributes", attributes);
    store.putWhole(folder + attributesFile(), Json.write(document));
  }

  /** The attributes in a parsed {@link #attributesFile()}. */
  public JsonValue attributesOf(JsonValue document) {
    return this == V3 ? document.get("attributes") : document;
  }
}
