package org.ziggurat.format.zarr.copy;

import static org.ziggurat.format.zarr.copy.ZarrTypes.named;
import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.json.JsonValue;

/** The {@code zarr.json} under which the chunks of a Zarr v2 array keep their keys and bytes. */
final class ArrayToV3 {
  /** The codecs of numcodecs that work on values, and so come before the one that gives bytes. */
  private static final Set<String> ON_VALUES =
      Set.of("delta", "bitround", "fixedscaleoffset", "quantize", "packbits", "astype");

  private ArrayToV3() {}

  /** Nothing if version 3 has no name for its type. */
  static Optional<Object> of(JsonValue array, Map<String, @Nullable Object> attributes) {
    JsonValue dtype = array.get("dtype");
    List<JsonValue> filters = new ArrayList<>(array.get("filters").items());
    array.get("compressor").optional().ifPresent(filters::add);
    List<Object> codecs = new ArrayList<>();
    int rank = array.get("shape").items().size();
    if (array.get("order").asText("C").equals("F") && rank > 1) {
      codecs.add(named("transpose", "order", IntStream.range(0, rank).boxed().toList().reversed()));
    }
    Optional<Object> type = ZarrTypes.toV3(dtype);
    String first = filters.isEmpty() ? "" : filters.getFirst().get("id").asText();
    if (dtype.asText("").equals("|O") && first.matches("vlen-(utf8|bytes)")) {
      type = Optional.of(first.equals("vlen-utf8") ? "string" : "variable_length_bytes");
      codecs.add(named(filters.removeFirst().get("id").asText()));
    } else {
      while (!filters.isEmpty() && ON_VALUES.contains(filters.getFirst().get("id").asText())) {
        codecs.add(codec(filters.removeFirst(), dtype));
      }
      codecs.add(named("bytes", "endian", dtype.asText("").startsWith(">") ? "big" : "little"));
    }
    filters.forEach(filter -> codecs.add(codec(filter, dtype)));
    return type.map(
        known ->
            object(
                "zarr_format",
                3,
                "node_type",
                "array",
                "shape",
                array.get("shape").values(),
                "data_type",
                known,
                "chunk_grid",
                named("regular", "chunk_shape", array.get("chunks").values()),
                "chunk_key_encoding",
                named("v2", "separator", array.get("dimension_separator").asText(".")),
                "fill_value",
                fill(array.get("fill_value").raw(), dtype),
                "codecs",
                codecs,
                "attributes",
                attributes));
  }

  private static Object codec(JsonValue codec, JsonValue dtype) {
    Map<String, @Nullable Object> settings = codec.members();
    settings.remove("id");
    String name = codec.get("id").asText();
    switch (name) {
      case "blosc" -> {
        long shuffle = codec.get("shuffle").optional().map(JsonValue::asLong).orElse(0L);
        settings.put(
            "shuffle", shuffle == 0 ? "noshuffle" : shuffle == 2 ? "bitshuffle" : "shuffle");
        settings.put("typesize", Math.max(1, ZarrTypes.bytes(dtype)));
        settings.putIfAbsent("blocksize", 0);
      }
      case "zstd" -> settings.putIfAbsent("checksum", false);
      case "gzip" -> settings.put("level", Math.clamp(codec.get("level").asLong(), 1, 9));
      default -> name = "numcodecs." + name;
    }
    return object("name", name, "configuration", settings);
  }

  /** Version 3 needs a fill value of the array's own type, where version 2 allows none, or 0. */
  private static Object fill(@Nullable Object value, JsonValue dtype) {
    String type = dtype.asText("V").replaceFirst("^[<>|=]", "");
    return switch (type.isEmpty() ? 'V' : type.charAt(0)) {
      case 'O', 'U', 'S' -> value instanceof String ? value : "";
      case 'V' ->
          value instanceof String
              ? value
              : Base64.getEncoder()
                  .encodeToString(new byte[Math.clamp(ZarrTypes.bytes(dtype), 0, 1 << 20)]);
      case 'b' -> Boolean.TRUE.equals(value) || Objects.equals(value, 1);
      case 'c' -> value instanceof List ? value : List.of(0, 0);
      default -> value == null ? 0 : value;
    };
  }
}
