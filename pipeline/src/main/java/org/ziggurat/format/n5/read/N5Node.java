package org.ziggurat.format.n5.read;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayLimits;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.KeyedArray;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.format.n5.plugin.LibraryArray;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.util.json.JsonValue;

/** A group or a dataset. Any folder is a group, with or without attributes. */
public record N5Node(ReadStore store, JsonValue attributes) {
  /** The file that holds a node's attributes. */
  public static final String ATTRIBUTES = "attributes.json";

  public static N5Node open(ReadStore store) {
    return new N5Node(store, MetadataFolders.json(store, ATTRIBUTES));
  }

  public Optional<N5Node> child(String path) {
    return MetadataFolders.isFolder(store, path)
        ? Optional.of(open(store.folder(path)))
        : Optional.empty();
  }

  /** A dataset that must be there. */
  public N5Node dataset(String path) {
    return child(path)
        .filter(N5Node::isDataset)
        .orElseThrow(
            () -> ZigguratException.damaged(store, "the dataset \"" + path + "\" is missing"));
  }

  public boolean isDataset() {
    return attributes.get("dimensions").isPresent()
        && (attributes.get("dataType").isPresent() || attributes.get("blockSize").isPresent());
  }

  /** Whether this is a non-empty numeric dataset of at least two dimensions. */
  boolean couldBeImage() {
    Dims shape = Dims.parse(attributes.get("dimensions"));
    return shape.rank() >= 2 && shape.volume() != 0 && element().isPresent();
  }

  /**
   * This dataset's values.
   *
   * @throws ZigguratException if they cannot be read
   */
  public ChunkedArray array() {
    if (Objects.equals(attributes.get("isLabelMultiset").raw(), true)) {
      throw ZigguratException.unsupported(store, "Paintera's label multisets");
    }
    Dims shape = Dims.parse(attributes.get("dimensions")).reversed();
    Dims block = Dims.parse(attributes.get("blockSize")).reversed();
    StoredType element =
        element()
            .orElseThrow(
                () ->
                    ZigguratException.unsupported(
                        store, "the data type " + attributes.get("dataType").asText()));
    ArrayLimits.checkShapes(store, shape, block, element);
    ArrayLimits.chunkBytes(store, block, element.bytes());
    Optional<List<Filter>> filters = filters();
    if (filters.isEmpty()) {
      return LibraryArray.open(store, codec(), shape, block, element.type());
    }
    N5Block decoder = new N5Block(block, element, filters.get());
    return new KeyedArray(
        store, shape, element.type(), block, index -> index.reversed().join("/"), decoder, 0);
  }

  private Optional<StoredType> element() {
    return StoredType.named(attributes.get("dataType").asText(), ByteOrder.BIG_ENDIAN);
  }

  private String codec() {
    return attributes
        .get("compressionType")
        .optional()
        .orElse(attributes.get("compression").get("type"))
        .asText();
  }

  /** Nothing for a codec that only the n5 library may know. */
  private Optional<List<Filter>> filters() {
    if (codec().equals("raw")) {
      return Optional.of(List.of());
    }
    boolean zlib = Objects.equals(attributes.get("compression").get("useZlib").raw(), true);
    ChunkCodec known =
        switch (codec()) {
          case "gzip" -> zlib ? ChunkCodec.ZLIB : ChunkCodec.GZIP;
          case "bzip2" -> ChunkCodec.BZIP2;
          case "xz", "lzma" -> ChunkCodec.XZ;
          case "lz4" -> ChunkCodec.LZ4_STREAM;
          case "blosc" -> ChunkCodec.BLOSC;
          case "zstd" -> ChunkCodec.ZSTD;
          default -> null;
        };
    return Optional.ofNullable(known).map(found -> List.of(Filter.of(found)));
  }
}
