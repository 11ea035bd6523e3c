package org.ziggurat.format.zarr.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.util.List;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.util.LruCache;
import org.ziggurat.util.json.JsonValue;

/**
 * A group or an array.
 *
 * @param metadata its {@code zarr.json} or {@code .zarray}; absent for a group of version 2
 * @param indexes the shard indexes that were used last, shared by all the nodes of one input
 */
public record ZarrNode(
    ReadStore store,
    int version,
    JsonValue metadata,
    JsonValue attributes,
    LruCache<String, long[]> indexes) {
  /** The files that make a folder a node. */
  public static final List<String> MARKERS =
      List.of("zarr.json", ".zarray", ".zattrs", ".zgroup", ".zmetadata");

  /** The node in an existing folder. Version 3 is preferred if both describe it. */
  public static Optional<ZarrNode> open(ReadStore store) {
    return open(store, ShardReader.newIndexCache());
  }

  private static Optional<ZarrNode> open(ReadStore store, LruCache<String, long[]> indexes) {
    JsonValue node = MetadataFolders.json(store, "zarr.json");
    if (node.isPresent()) {
      requireVersion(node, 3);
      if (!List.of("array", "group").contains(node.get("node_type").asText())) {
        throw node.get("node_type").isNot("array or group");
      }
      return Optional.of(new ZarrNode(store, 3, node, node.get("attributes"), indexes));
    }
    JsonValue array = MetadataFolders.json(store, ".zarray");
    array.optional().ifPresent(metadata -> requireVersion(metadata, 2));
    JsonValue attributes = MetadataFolders.json(store, ".zattrs");
    return array.isPresent()
            || attributes.isPresent()
            || MetadataFolders.json(store, ".zgroup").isPresent()
        ? Optional.of(new ZarrNode(store, 2, array, attributes, indexes))
        : Optional.empty();
  }

  private static void requireVersion(JsonValue metadata, int expected) {
    long version = metadata.get("zarr_format").asLong();
    if (version != expected) {
      throw ZigguratException.unsupported(metadata.file(), "Zarr version " + version);
    }
  }

  /** The node at a path below this one. */
  public Optional<ZarrNode> child(String path) {
    store.expectFolder(path, version == 3 ? List.of("zarr.json") : List.of(".zarray", ".zattrs"));
    return MetadataFolders.isFolder(store, path)
        ? open(store.folder(path), indexes)
        : Optional.empty();
  }

  /** A node that must exist; {@code role}, such as "the well", names it in the error. */
  public ZarrNode require(String path, String role) {
    return child(path)
        .orElseThrow(() -> ZigguratException.damaged(store, role + " \"" + path + "\" is missing"));
  }

  /** This node without its metadata, which takes little memory and can still open its children. */
  public ZarrNode bare() {
    JsonValue nothing = new JsonValue(null, metadata.file(), "");
    return new ZarrNode(store, version, nothing, nothing, indexes);
  }

  public boolean isArray() {
    return version == 2
        ? metadata.isPresent()
        : metadata.get("node_type").asText("").equals("array");
  }

  /** Whether this is a non-empty numeric array of at least two dimensions. */
  public boolean couldBeImage() {
    if (!isArray()) {
      return false;
    }
    Dims shape = Dims.parse(metadata.get("shape"));
    Optional<StoredType> element =
        version == 2
            ? ZarrV2.element(metadata.get("dtype").asText(""))
            : StoredType.named(metadata.get("data_type").asText(""), LITTLE_ENDIAN);
    return shape.rank() >= 2 && shape.volume() != 0 && element.isPresent();
  }

  /**
   * This node's values.
   *
   * @throws ZigguratException if it is no array, or one that cannot be read
   */
  public ChunkedArray array() {
    if (!isArray()) {
      throw ZigguratException.damaged(store, "it should be an array, but is a group");
    }
    return version == 2
        ? ZarrV2.array(store, metadata, ChunkDecoder::of)
        : ZarrV3.array(store, metadata, indexes, ChunkDecoder::of);
  }

  /** The names of an array's dimensions, from version 3 or from xarray; none if it has none. */
  public List<String> dimensionNames() {
    JsonValue names =
        metadata.get("dimension_names").optional().orElse(attributes.get("_ARRAY_DIMENSIONS"));
    return names.items().stream().map(name -> name.asText("")).toList();
  }
}
