package org.ziggurat.format.zarr.write;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** What differs between the two versions of Zarr. */
public enum ZarrVersion {
  V2,
  V3;

  /** The key of a chunk or a shard below its array, which has these axes. */
  public String key(String array, List<Axis> axes, Coords index) {
    StringBuilder key = new StringBuilder(array).append(this == V3 ? "/c" : "");
    for (Axis axis : axes) {
      key.append('/').append(index.get(axis));
    }
    return key.toString();
  }

  /** The files of a group with no arrays, or of the group that holds a pyramid's. */
  public FolderFiles groupFiles(String path, String kind) {
    FolderFiles files = new FolderFiles(path, kind).metadata(attributesFile());
    return this == V2 ? files.metadata(".zgroup") : files;
  }

  /** The files of a group whose arrays {@code 0}, {@code 1} and so on hold a pyramid. */
  public FolderFiles pyramidFiles(String path, String kind, Pyramid pyramid, List<Axis> axes) {
    FolderFiles files = groupFiles(path, kind);
    String arrays = KeyPattern.range(pyramid.levels().size()) + "/";
    files.metadata(arrays + attributesFile());
    if (this == V2) {
      files.metadata(arrays + ".zarray");
    }
    for (int number = 0; number < pyramid.levels().size(); number++) {
      Level level = pyramid.levels().get(number);
      StringBuilder keys = new StringBuilder().append(number).append(this == V3 ? "/c" : "");
      for (Axis axis : axes) {
        keys.append('/').append(KeyPattern.range(level.shape().ceilDiv(level.file()).get(axis)));
      }
      files.voxels(keys.toString(), new FolderFiles.VoxelGrid(pyramid, number, axes, Coords.ZEROS));
    }
    return files;
  }

  /** Version 3 has no bzip2 that its readers agree on. */
  public List<Compression.Codec> codecs() {
    return Stream.of(Compression.Codec.values())
        .filter(
            codec ->
                switch (codec) {
                  case NONE, BLOSC_LZ4, BLOSC_ZSTD, ZSTD, GZIP -> true;
                  case BZIP2 -> this == V2;
                  case LZW, JPEG -> false;
                })
        .toList();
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
    write(store, groupDocuments(path, attributes));
  }

  /** As {@link #writeGroup}, with a receipt among the attributes that covers them too. */
  public Map<String, Object> writeGroup(
      Store store,
      String path,
      Map<String, @Nullable Object> attributes,
      ReceiptDraft draft,
      Supplier<Object> receipt) {
    groupDocuments(path, attributes).forEach(draft::addMetadata);
    attributes.put(Receipt.KEY, receipt.get());
    Map<String, Object> documents = groupDocuments(path, attributes);
    write(store, documents);
    return documents;
  }

  /** A group's metadata files by their keys, with the attributes last. */
  public Map<String, Object> groupDocuments(String path, Map<String, @Nullable Object> attributes) {
    String folder = path.isEmpty() ? "" : path + "/";
    Map<String, Object> documents = new LinkedHashMap<>();
    if (this == V2) {
      documents.put(folder + ".zgroup", Json.object("zarr_format", 2));
    }
    documents.put(
        folder + attributesFile(),
        this == V2
            ? attributes
            : Json.object("zarr_format", 3, "node_type", "group", "attributes", attributes));
    return documents;
  }

  /** Writes metadata files, each of which appears whole. */
  public static void write(Store store, Map<String, Object> documents) {
    documents.forEach(store::putJson);
  }

  /** The attributes of the group in a folder; absent if there is none of this version. */
  public JsonValue attributesIn(StoragePath group) throws IOException {
    JsonValue document = group.resolve(attributesFile()).readJson();
    return this == V3 ? document.get("attributes") : document;
  }
}
