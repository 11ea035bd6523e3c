package org.ziggurat.format.zarr.copy;

import static org.ziggurat.format.zarr.copy.ZarrTypes.nameOf;
import static org.ziggurat.util.json.Json.object;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Crc;
import org.ziggurat.util.json.JsonValue;

/** A Zarr v3 array in the terms of version 2, where each chunk of a shard is a file of its own. */
final class ArrayToV2 {
  private static final Pattern CHUNK_KEY =
      Pattern.compile("(?:c[./])?(\\d{1,15}(?:[./]\\d{1,15})*)");
  private static final int MOST_CHUNKS_IN_SHARD = 1 << 20;

  private final JsonValue array;
  private final List<Long> shape;

  /** The box that a file of the source covers. */
  private final List<Long> file;

  /** The sharding codec's settings; absent if there is none. */
  private final JsonValue sharding;

  private final List<Long> chunk;

  ArrayToV2(JsonValue array) {
    this.array = array;
    shape = sizes(array.get("shape"));
    file = sizes(array.get("chunk_grid").get("configuration").get("chunk_shape"));
    JsonValue codecs = array.get("codecs");
    boolean isSharded =
        codecs.items().size() == 1 && nameOf(codecs.get(0)).equals("sharding_indexed");
    sharding =
        isSharded ? codecs.get(0).get("configuration") : new JsonValue(null, array.file(), "");
    chunk = isSharded ? sizes(sharding.get("chunk_shape")) : file;
  }

  /** The {@code .zarray}; nothing if version 2 cannot describe the same bytes. */
  Optional<Object> metadata() {
    String order = "C";
    String endian = "<";
    List<Object> filters = new ArrayList<>();
    boolean endsInBytes = false;
    boolean isBytes = false;
    for (JsonValue codec : (sharding.isPresent() ? sharding : array).get("codecs").items()) {
      String name = nameOf(codec);
      JsonValue settings = codec.get("configuration");
      endsInBytes = isBytes;
      isBytes |= name.matches("bytes|vlen-.*");
      if (name.equals("bytes")) {
        endian = settings.get("endian").asText("").equals("big") ? ">" : "<";
      } else if (name.equals("transpose")
          && order.equals("C")
          && sizes(settings.get("order"))
              .equals(LongStream.range(0, shape.size()).boxed().toList().reversed())) {
        order = "F";
      } else if (name.matches("vlen-(utf8|bytes)|blosc|zstd|gzip|crc32c|numcodecs\\..*")) {
        filters.add(codec(name, settings));
      } else {
        return Optional.empty();
      }
    }
    // Version 2 takes a record's fill value only as bytes, and takes none for zeros.
    Object fill = array.get("fill_value").raw();
    if (fill instanceof Map<?, ?> fields
        && fields.values().stream()
            .allMatch(value -> String.valueOf(value).matches("0(\\.0)?|false|"))) {
      fill = null;
    }
    if (fill instanceof Map || !hasPlainLayout()) {
      return Optional.empty();
    }
    Object compressor = endsInBytes ? filters.removeLast() : null;
    Map<String, @Nullable Object> metadata =
        object(
            "zarr_format", 2,
            "shape", shape,
            "chunks", chunk,
            "order", order,
            "fill_value", fill,
            "filters", filters.isEmpty() ? null : filters,
            "compressor", compressor,
            "dimension_separator", ".");
    Optional<Object> dtype = ZarrTypes.toV2(array.get("data_type"), endian);
    dtype.ifPresent(known -> metadata.put("dtype", known));
    return dtype.map(_ -> metadata);
  }

  private boolean hasPlainLayout() {
    List<String> index =
        sharding.get("index_codecs").items().stream().map(ZarrTypes::nameOf).toList();
    double chunks = 1;
    boolean divides = file.size() == shape.size() && chunk.size() == shape.size();
    for (int d = 0; divides && d < shape.size(); d++) {
      divides = chunk.get(d) > 0 && file.get(d) > 0 && file.get(d) % chunk.get(d) == 0;
      chunks *= (double) file.get(d) / (double) chunk.get(d);
    }
    return divides
        && chunks <= MOST_CHUNKS_IN_SHARD
        && array.get("storage_transformers").items().isEmpty()
        && List.of(List.of(), List.of("bytes"), List.of("bytes", "crc32c")).contains(index)
        && !sharding
            .get("index_codecs")
            .get(0)
            .get("configuration")
            .get("endian")
            .asText("")
            .equals("big");
  }

  private static Object codec(String name, JsonValue settings) {
    Map<String, @Nullable Object> codec = object("id", name.replace("numcodecs.", ""));
    codec.putAll(settings.members());
    if (name.equals("blosc")) {
      codec.put(
          "shuffle",
          List.of("shuffle", "bitshuffle").indexOf(settings.get("shuffle").asText("")) + 1);
      codec.remove("typesize");
    } else if (name.equals("zstd")) {
      codec.remove("checksum"); // Older numcodecs does not know it, and a frame says so itself.
    }
    return codec;
  }

  /** Gives the files that one of the array's becomes. Any that is no chunk keeps its key. */
  void translate(String key, StoredBytes bytes, BiConsumer<String, StoredBytes> files) {
    Matcher parts = CHUNK_KEY.matcher(key);
    List<Long> index =
        parts.matches()
            ? Stream.of(parts.group(1).split("[./]", -1)).map(Long::valueOf).toList()
            : List.of();
    if (shape.isEmpty() ? !key.matches("[c0]") : index.size() != shape.size()) {
      files.accept(key, bytes);
    } else if (sharding.isPresent()) {
      split(key, index, bytes, files);
    } else {
      files.accept(shape.isEmpty() ? "0" : join(index), bytes);
    }
  }

  private void split(
      String key, List<Long> shard, StoredBytes bytes, BiConsumer<String, StoredBytes> files) {
    int count =
        IntStream.range(0, shape.size())
            .map(d -> (int) (file.get(d) / chunk.get(d)))
            .reduce(1, (a, b) -> a * b);
    boolean hasChecksum = sharding.get("index_codecs").items().size() == 2;
    byte[] stored = new byte[16 * count + (hasChecksum ? 4 : 0)];
    if (bytes.size() < stored.length) {
      throw ZigguratException.damaged(array.file(), "its shard " + key + " is cut short");
    }
    boolean isAtStart = sharding.get("index_location").asText("end").equals("start");
    bytes.read(isAtStart ? 0 : bytes.size() - stored.length, MemorySegment.ofArray(stored));
    ByteBuffer index = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    boolean isSound =
        !hasChecksum
            || index.getInt(16 * count)
                == Crc.of(MemorySegment.ofArray(stored).asSlice(0, 16L * count));
    for (int number = 0; number < count; number++) {
      long offset = index.getLong();
      long length = index.getLong();
      boolean isAbsent = offset == -1 && length == -1;
      if (!isSound || (!isAbsent && (offset < 0 || length < 0 || offset > bytes.size() - length))) {
        throw ZigguratException.damaged(
            array.file(), "the index of its shard " + key + " is not valid");
      }
      List<Long> place = new ArrayList<>();
      long rest = number;
      for (int d = shape.size() - 1; d >= 0; d--) {
        long side = file.get(d) / chunk.get(d);
        place.addFirst(shard.get(d) * side + rest % side);
        rest /= side;
        isAbsent |= place.getFirst() * chunk.get(d) >= shape.get(d);
      }
      if (!isAbsent) {
        files.accept(place.isEmpty() ? "0" : join(place), bytes.slice(offset, length));
      }
    }
  }

  private static String join(List<Long> index) {
    return index.stream().map(Object::toString).collect(Collectors.joining("."));
  }

  private static List<Long> sizes(JsonValue list) {
    return list.items().stream().map(JsonValue::asLong).toList();
  }
}
