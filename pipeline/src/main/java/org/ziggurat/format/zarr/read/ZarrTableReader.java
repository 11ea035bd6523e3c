package org.ziggurat.format.zarr.read;

import static org.ziggurat.util.json.Json.object;

import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ElementDecoder;
import org.ziggurat.format.anndata.ItemType;
import org.ziggurat.format.anndata.StoredArrays;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableBuffers;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.KeyedArray;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Element;
import org.ziggurat.util.json.JsonValue;

/** Opens a table in Zarr v2 or v3. */
public final class ZarrTableReader {
  private final TableBuffers buffers;

  private ZarrTableReader(TableBuffers buffers) {
    this.buffers = buffers;
  }

  public static boolean isTable(ZarrNode node) {
    return node.attributes().get("encoding-type").asText("").equals("anndata") && !node.isArray();
  }

  /** Before version 0.8, anndata marked a table's data frames but not its root. */
  public static boolean isUnmarkedTable(ZarrNode node) {
    return !node.isArray()
        && node.child("obs")
            .filter(obs -> obs.attributes().get("encoding-type").asText("").equals("dataframe"))
            .isPresent();
  }

  public static AnnData open(ZarrNode root, ReadMeter meter) {
    if (!root.store().canList()) {
      throw new ZigguratException(
          "A web server does not list the files of the table "
              + root.store()
              + "; download it, or give its s3:// address.");
    }
    TableBuffers buffers = new TableBuffers(root.store(), meter);
    return ElementDecoder.decode(
        (StoredNode.Group) new ZarrTableReader(buffers).node(root), root.store(), buffers::close);
  }

  private StoredNode node(ZarrNode node) {
    Map<String, @Nullable Object> attributes = node.attributes().members();
    return node.isArray()
        ? new StoredNode.Array(attributes, values(node))
        : new StoredNode.Group(
            attributes,
            () -> buffers.get(_ -> names(node)),
            name -> buffers.get(_ -> node.child(name).map(this::node)));
  }

  /** A hidden folder counts only if it is a node, since desktops and notebooks leave others. */
  private static List<String> names(ZarrNode group) {
    try (Stream<String> names = group.store().list()) {
      return names
          .limit(Limits.NODES + 1L)
          .filter(name -> MetadataFolders.isFolder(group.store(), name))
          .filter(name -> !FolderEntries.isIgnored(name) || group.child(name).isPresent())
          .sorted(MetadataFolders.NUMBERS_AS_NUMBERS)
          .toList();
    } catch (UncheckedIOException e) {
      throw ZigguratException.unreadable(group.store(), Objects.requireNonNull(e.getCause()));
    }
  }

  private Element values(ZarrNode node) {
    Dims shape = Dims.parse(node.metadata().get("shape"));
    StoredArrays.checkShape(node.store(), shape);
    ItemType type = ZarrItemTypes.of(node);
    if (shape.volume() == 0) {
      return StoredArrays.empty(type, shape, node.store());
    }
    if (type instanceof ItemType.Numeric numeric) {
      return StoredArrays.numbers(
          numeric.type(), shape, array(node, node.metadata().members(), ChunkDecoder::of), buffers);
    }
    long blockRows = places(node, type, new ArrayList<>()).block().get(0);
    return StoredArrays.items(
        type, shape, blockRows, (first, rows) -> read(node, type, first, rows), node.store());
  }

  private List<MemorySegment> read(ZarrNode node, ItemType type, long first, int rows) {
    List<MemorySegment> items = new ArrayList<>();
    ChunkedArray array = places(node, type, items);
    int[] places = new int[Math.toIntExact(array.shape().volume() / array.shape().get(0) * rows)];
    buffers.use(
        each ->
            array.read(StoredArrays.rows(array, first, rows, MemorySegment.ofArray(places)), each));
    Supplier<MemorySegment> fill = new Lazy<>(() -> ZarrItemTypes.fill(node, type));
    return Arrays.stream(places)
        .mapToObj(place -> place == 0 ? fill.get() : items.get(place - 1))
        .toList();
  }

  /** An array of strings or records as one of their places in a list; see {@link ItemChunk}. */
  private static ChunkedArray places(ZarrNode node, ItemType type, List<MemorySegment> items) {
    Map<String, @Nullable Object> metadata = node.metadata().members();
    metadata.put("fill_value", 0);
    String codecs;
    if (node.version() == 2) {
      List<?> filters = node.metadata().get("filters").values();
      metadata.put("dtype", "<i4");
      metadata.put("filters", filters.subList(type.bytes() == 0 ? 1 : 0, filters.size()));
      codecs = node.metadata().get("compressor").get("id").asText("");
    } else {
      metadata.put("data_type", "int32");
      metadata.put("codecs", withPlainBytes(node.metadata().get("codecs")));
      codecs = String.valueOf(metadata.get("codecs"));
    }
    return array(
        node,
        metadata,
        (_, chunk, _, filters, depth) ->
            new ItemChunk(chunk, filters, depth, type.bytes(), codecs, items));
  }

  private static List<@Nullable Object> withPlainBytes(JsonValue codecs) {
    List<@Nullable Object> changed = new ArrayList<>();
    for (JsonValue codec : codecs.items()) {
      String name = codec.asText(codec.get("name").asText(""));
      if (name.equals("sharding_indexed")) {
        Map<String, @Nullable Object> settings = codec.get("configuration").members();
        settings.put("codecs", withPlainBytes(codec.get("configuration").get("codecs")));
        changed.add(object("name", name, "configuration", settings));
      } else {
        changed.add(name.equals("vlen-utf8") ? "bytes" : codec.raw());
      }
    }
    return changed;
  }

  /** An array of rank 0 becomes one row, whose chunk keeps its key. */
  private static ChunkedArray array(
      ZarrNode node, Map<String, @Nullable Object> metadata, ChunkDecoder.Factory decoders) {
    boolean isScalar = node.metadata().get("shape").items().isEmpty();
    if (isScalar) {
      List<Integer> one = List.of(1);
      metadata.put("shape", one);
      metadata.put(
          node.version() == 2 ? "chunks" : "chunk_grid",
          node.version() == 2
              ? one
              : object("name", "regular", "configuration", object("chunk_shape", one)));
    }
    JsonValue json = new JsonValue(metadata, node.metadata().file(), "");
    if (node.version() == 2) {
      return ZarrV2.array(node.store(), json, decoders);
    }
    KeyedArray array = ZarrV3.array(node.store(), json, node.indexes(), decoders);
    return isScalar && array.keys().apply(Dims.of(0)).startsWith("c")
        ? array.withKeys(_ -> "c")
        : array;
  }
}
