package org.ziggurat.format.zarr.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayLimits;
import org.ziggurat.format.chunked.ChecksumFilter;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.format.chunked.KeyedArray;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.util.LruCache;
import org.ziggurat.util.json.JsonValue;

/** The array that a {@code zarr.json} describes. */
record ZarrV3(
    ReadStore store, long fill, LruCache<String, long[]> indexes, ChunkDecoder.Factory decoders) {
  private static final int DEEPEST_SHARDS = 4;
  private static final String NUMCODECS = "numcodecs.";
  private static final Set<String> KNOWN_FIELDS =
      Set.of(
          "zarr_format",
          "node_type",
          "shape",
          "data_type",
          "chunk_grid",
          "chunk_key_encoding",
          "fill_value",
          "codecs",
          "attributes",
          "dimension_names",
          "storage_transformers");

  static KeyedArray array(
      ReadStore store,
      JsonValue metadata,
      LruCache<String, long[]> indexes,
      ChunkDecoder.Factory decoders) {
    refuseExtensions(metadata);
    Dims shape = Dims.parse(metadata.get("shape"));
    Dims chunk = Dims.parse(metadata.get("chunk_grid").get("configuration").get("chunk_shape"));
    JsonValue type = metadata.get("data_type");
    StoredType element =
        StoredType.named(nameOf(type), LITTLE_ENDIAN).orElseThrow(() -> unknown("data type", type));
    ArrayLimits.checkShapes(store, shape, chunk, element);
    long fill = FillValue.bits(metadata.get("fill_value"), element);
    ChunkDecoder decoder =
        new ZarrV3(store, fill, indexes, decoders)
            .decoder(metadata.get("codecs"), chunk, element, 0);
    return new KeyedArray(
        store,
        shape,
        element.type(),
        chunk,
        keys(metadata.get("chunk_key_encoding")),
        decoder,
        fill,
        "zarr.json",
        String.valueOf(metadata.get("codecs").raw()),
        new BitSet(0));
  }

  private static void refuseExtensions(JsonValue metadata) {
    if (!nameOf(metadata.get("chunk_grid")).equals("regular")) {
      throw unknown("chunk grid", metadata.get("chunk_grid"));
    }
    if (!metadata.get("storage_transformers").items().isEmpty()) {
      throw unknown("storage transformer", metadata.get("storage_transformers").get(0));
    }
    for (String field : metadata.keys()) {
      JsonValue value = metadata.get(field);
      boolean optional =
          !value.isPresent() || Objects.equals(value.get("must_understand").raw(), false);
      if (!KNOWN_FIELDS.contains(field) && !optional) {
        throw ZigguratException.unsupported(metadata.file(), "the Zarr extension " + field);
      }
    }
  }

  private static Function<Dims, String> keys(JsonValue encoding) {
    boolean prefixed =
        switch (nameOf(encoding)) {
          case "default" -> true;
          case "v2" -> false;
          default -> throw unknown("chunk key encoding", encoding);
        };
    String separator =
        ZarrV2.separator(encoding.get("configuration").get("separator"), prefixed ? "/" : ".");
    String prefix = prefixed ? "c" + separator : "";
    return index -> prefix + index.join(separator);
  }

  /** Parses array-to-array codecs, one array-to-bytes codec, and then bytes-to-bytes codecs. */
  private ChunkDecoder decoder(JsonValue list, Dims chunk, StoredType element, int depth) {
    Dims identity = Dims.of(chunk.rank(), d -> d);
    Dims order = identity;
    List<Filter> onValues = new ArrayList<>();
    List<Filter> onBytes = new ArrayList<>();
    JsonValue serializer = null;
    for (JsonValue codec : list.items()) {
      String name = nameOf(codec);
      JsonValue settings = codec.get("configuration");
      if (serializer == null && name.equals("transpose")) {
        order = order.select(permutation(settings.get("order"), identity));
      } else if (serializer == null
          && List.of("bytes", "endian", "sharding_indexed").contains(name)) {
        serializer = codec;
      } else {
        String id = name.startsWith(NUMCODECS) ? name.substring(NUMCODECS.length()) : name;
        (serializer == null ? onValues : onBytes).add(Numcodecs.filter(id, settings));
      }
    }
    if (serializer == null) {
      throw list.isNot("a list with the bytes or the sharding_indexed codec");
    }
    JsonValue settings = serializer.get("configuration");
    boolean sharded = nameOf(serializer).equals("sharding_indexed");
    ByteOrder endian = sharded ? LITTLE_ENDIAN : byteOrder(settings.get("endian"));
    if (!onValues.isEmpty() && (sharded || endian != LITTLE_ENDIAN || !order.equals(identity))) {
      throw ZigguratException.unsupported(
          store, "a numcodecs filter before sharding, transposing or big-endian bytes");
    }
    onValues.addAll(onBytes);
    Dims stored = chunk.select(order);
    ChunkDecoder decoder =
        sharded
            ? shard(settings, stored, element, onBytes, depth)
            : decoders.of(store, stored, element.withOrder(endian), onValues, depth);
    return order.equals(identity) ? decoder : new TransposedChunk(order, decoder);
  }

  private ChunkDecoder shard(
      JsonValue settings, Dims shape, StoredType element, List<Filter> outer, int depth) {
    if (depth >= DEEPEST_SHARDS) {
      throw ZigguratException.unsupported(store, "shards nested over " + DEEPEST_SHARDS + " deep");
    }
    Dims chunk = Dims.parse(settings.get("chunk_shape"));
    ArrayLimits.checkShapes(store, shape, chunk, element);
    Dims grid = shape.ceilDiv(chunk);
    if (!grid.times(chunk).equals(shape)) {
      throw settings.get("chunk_shape").isNot("a divisor of the shard's shape");
    }
    if (grid.volume() > ShardReader.MOST_CHUNKS) {
      throw ZigguratException.unsupported(store, grid.volume() + " chunks in one shard");
    }
    ChunkDecoder inner = decoder(settings.get("codecs"), chunk, element, depth + 1);
    ShardReader shard =
        new ShardReader(chunk, grid, inner, indexFormat(settings, grid, depth + 1), indexes, fill);
    if (outer.isEmpty()) {
      return shard;
    }
    long values = ArrayLimits.chunkBytes(store, shape, element.bytes());
    long bound = Math.min(values + values / 4 + grid.volume() * 256 + 4096, Integer.MAX_VALUE - 8);
    return new WrappedShard(shape, FilterChain.of(store, outer, bound, depth), shard);
  }

  private ShardReader.IndexFormat indexFormat(JsonValue settings, Dims grid, int depth) {
    List<JsonValue> codecs = settings.get("index_codecs").items();
    if (codecs.isEmpty()) {
      throw settings.get("index_codecs").isNot("a list of codecs");
    }
    List<Filter> checksums = new ArrayList<>();
    for (int i = 0; i < codecs.size(); i++) {
      String name = nameOf(codecs.get(i));
      if (!(i == 0 ? List.of("bytes", "endian") : List.of("crc32c")).contains(name)) {
        throw unknown("shard index codec", codecs.get(i));
      }
      if (i > 0) {
        checksums.add(new ChecksumFilter(ChecksumFilter.Algorithm.CRC32C, false));
      }
    }
    JsonValue location = settings.get("index_location");
    if (location.isPresent() && !List.of("start", "end").contains(location.asText())) {
      throw location.isNot("start or end");
    }
    return new ShardReader.IndexFormat(
        FilterChain.of(store, checksums, grid.volume() * 16, depth),
        byteOrder(codecs.getFirst().get("configuration").get("endian")),
        location.asText("end").equals("start"));
  }

  private static ByteOrder byteOrder(JsonValue endian) {
    return switch (endian.isPresent() ? endian.asText() : "little") {
      case "little" -> LITTLE_ENDIAN;
      case "big" -> ByteOrder.BIG_ENDIAN;
      default -> throw endian.isNot("little or big");
    };
  }

  /** Drafts of the specification allowed C and F here. */
  private static Dims permutation(JsonValue value, Dims identity) {
    Dims order =
        switch (value.asText("")) {
          case "C" -> identity;
          case "F" -> identity.reversed();
          default -> Dims.parse(value);
        };
    if (!Dims.of(order.stream().sorted().toArray()).equals(identity)) {
      throw value.isNot("an order of the dimensions");
    }
    return order;
  }

  /** An extension is an object with a name, or just the name. */
  private static String nameOf(JsonValue extension) {
    return extension.raw() instanceof String name ? name : extension.get("name").asText();
  }

  private static ZigguratException unknown(String kind, JsonValue extension) {
    return ZigguratException.unsupported(extension.file(), "the " + kind + " " + nameOf(extension));
  }
}
