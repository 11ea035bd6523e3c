package org.ziggurat.format.zarr.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayLimits;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.KeyedArray;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.JsonValue;

/** The array that a {@code .zarray} describes. */
final class ZarrV2 {
  private static final Pattern DTYPE = Pattern.compile("([<>|=]?)([buif])(\\d)");
  private static final Pattern CHUNK_NAME = Pattern.compile("\\d+(\\.\\d+)*");

  private ZarrV2() {}

  static ChunkedArray array(ReadStore store, JsonValue metadata, ChunkDecoder.Factory decoders) {
    Dims shape = Dims.parse(metadata.get("shape"));
    Dims chunk = Dims.parse(metadata.get("chunks"));
    StoredType element = element(metadata.get("dtype"));
    ArrayLimits.checkShapes(store, shape, chunk, element);

    List<Filter> filters = new ArrayList<>();
    for (JsonValue filter : metadata.get("filters").items()) {
      filters.add(Numcodecs.filter(filter.get("id").asText(), filter));
    }
    metadata
        .get("compressor")
        .optional()
        .ifPresent(codec -> filters.add(Numcodecs.filter(codec.get("id").asText(), codec)));

    ChunkDecoder decoder =
        switch (metadata.get("order").asText()) {
          case "C" -> decoders.of(store, chunk, element, filters, 0);
          case "F" ->
              new TransposedChunk(
                  Dims.of(chunk.rank(), d -> d).reversed(),
                  decoders.of(store, chunk.reversed(), element, filters, 0));
          default -> throw metadata.get("order").isNot("C or F");
        };
    String stated = separator(metadata.get("dimension_separator"), "");
    Supplier<String> separator =
        new Lazy<>(() -> shape.rank() == 1 ? "." : separatorOf(store, stated));
    long fill = FillValue.bits(metadata.get("fill_value"), element);
    Function<Dims, String> keys =
        store.canList() || shape.rank() == 1
            ? index -> index.join(separator.get())
            : keysByTrial(store, stated);
    String encoding =
        Stream.of("dtype", "order", "filters")
            .map(key -> metadata.get(key).raw())
            .toList()
            .toString();
    return new KeyedArray(
        store,
        shape,
        element.type(),
        chunk,
        keys,
        decoder,
        fill,
        ".zarray",
        encoding,
        new BitSet(0));
  }

  /** For a store that cannot be listed: tries both separators for each chunk until one is found. */
  private static Function<Dims, String> keysByTrial(ReadStore store, String stated) {
    AtomicReference<String> found = new AtomicReference<>("");
    List<String> separators = stated.equals("/") ? List.of("/", ".") : List.of(".", "/");
    return index -> {
      for (String separator : found.get().isEmpty() ? separators : List.<String>of()) {
        try (StoredBytes file = store.open(index.join(separator)).orElse(null)) {
          if (file != null && !stated.isEmpty() && !separator.equals(stated)) {
            throw misnamed(store, stated);
          }
          if (file != null) {
            found.set(separator);
            break;
          }
        }
      }
      return index.join(found.get().isEmpty() ? separators.getFirst() : found.get());
    };
  }

  private static ZigguratException misnamed(ReadStore store, String stated) {
    return ZigguratException.damaged(
        store, "its chunks are not named with the dimension_separator \"" + stated + "\"");
  }

  static StoredType element(JsonValue dtype) {
    if (!dtype.isPresent()) {
      throw dtype.isNot("a data type");
    }
    return element(dtype.asText(""))
        .orElseThrow(
            () ->
                ZigguratException.unsupported(
                    dtype.file(), "the data type " + dtype.asText("of records")));
  }

  /** A type as NumPy spells it, which in the settings of a filter may be by name. */
  static Optional<StoredType> element(String dtype) {
    Matcher parts = DTYPE.matcher(dtype);
    if (!parts.matches()) {
      return StoredType.named(dtype, LITTLE_ENDIAN);
    }
    ByteOrder order = parts.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : LITTLE_ENDIAN;
    return StoredType.of(parts.group(2).charAt(0), Integer.parseInt(parts.group(3)), order);
  }

  static String separator(JsonValue value, String otherwise) {
    if (value.isPresent() && !List.of(".", "/").contains(value.asText())) {
      throw value.isNot("a dot or a slash");
    }
    return value.asText(otherwise);
  }

  /**
   * OME-Zarr 0.2 used slashes before Zarr had {@code dimension_separator}. With the wrong separator
   * every chunk would seem missing and the image blank, so it is taken from the names in the
   * folder.
   */
  private static String separatorOf(ReadStore store, String stated) {
    Set<String> seen = new HashSet<>();
    String expected = stated.isEmpty() ? "." : stated;
    try (Stream<String> names = store.list()) {
      boolean found =
          names
              .filter(CHUNK_NAME.asMatchPredicate())
              .map(name -> name.contains(".") ? "." : "/")
              .anyMatch(separator -> seen.add(separator) && separator.equals(expected));
      if (found || seen.isEmpty()) {
        return expected;
      }
    } catch (UncheckedIOException e) {
      throw ZigguratException.unreadable(store, requireNonNull(e.getCause()));
    }
    if (!stated.isEmpty()) {
      throw misnamed(store, stated);
    }
    return "/";
  }
}
