package org.ziggurat.format.zarr.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.Compression;

/** Describes one level as a Zarr array. */
record ArrayMetadata(Level level, List<Axis> axes, VoxelType type, Compression compression) {
  /** The array's metadata files by their keys. */
  Map<String, Object> documents(ZarrVersion version, String path) {
    if (version == ZarrVersion.V3) {
      return Map.of(path + "/zarr.json", v3());
    }
    // xarray takes the names of a v2 array's axes from the attributes.
    return Map.of(
        path + "/.zattrs", object("_ARRAY_DIMENSIONS", dimensions()), path + "/.zarray", v2());
  }

  private List<String> dimensions() {
    return axes.stream().map(Axis::letter).toList();
  }

  private List<Long> select(Coords coords) {
    return axes.stream().map(coords::get).toList();
  }

  private Object v2() {
    String kind = type.isFloat() ? "f" : type.isUnsigned() ? "u" : "i";
    return object(
        "zarr_format",
        2,
        "shape",
        select(level.shape()),
        "chunks",
        select(level.chunk()),
        "dtype",
        (type.bytes() == 1 ? "|" : "<") + kind + type.bytes(),
        "compressor",
        compressorV2(compression),
        "fill_value",
        0,
        "order",
        "C",
        "filters",
        null,
        "dimension_separator",
        "/");
  }

  static @Nullable Object compressorV2(Compression compression) {
    return switch (compression.codec()) {
      case NONE -> null;
      case BLOSC_LZ4, BLOSC_ZSTD ->
          object(
              "id",
              "blosc",
              "cname",
              bloscCodec(compression),
              "clevel",
              compression.level(),
              "shuffle",
              1,
              "blocksize",
              0);
      case ZSTD, GZIP -> object("id", compression.codec().toString(), "level", compression.level());
      case BZIP2 -> object("id", "bz2", "level", compression.level());
      case LZW, JPEG -> throw new IllegalArgumentException("Zarr v2 has no " + compression);
    };
  }

  private Object v3() {
    Object littleEndian = named("bytes", object("endian", "little"));
    List<Object> codecs = new ArrayList<>(List.of(littleEndian));
    compressorV3(compression, type.bytes()).ifPresent(codecs::add);
    Object sharding =
        object(
            "chunk_shape",
            select(level.chunk()),
            "codecs",
            codecs,
            "index_codecs",
            List.of(littleEndian, object("name", "crc32c")),
            "index_location",
            "end");
    return object(
        "zarr_format",
        3,
        "node_type",
        "array",
        "shape",
        select(level.shape()),
        "data_type",
        type.toString(),
        "chunk_grid",
        named("regular", object("chunk_shape", select(level.file()))),
        "chunk_key_encoding",
        named("default", object("separator", "/")),
        "fill_value",
        0,
        "codecs",
        level.shard().isPresent() ? List.of(named("sharding_indexed", sharding)) : codecs,
        "dimension_names",
        dimensions());
  }

  static Optional<Object> compressorV3(Compression compression, int valueBytes) {
    int effort = compression.level();
    return switch (compression.codec()) {
      case NONE -> Optional.empty();
      case BLOSC_LZ4, BLOSC_ZSTD ->
          Optional.of(
              named(
                  "blosc",
                  object(
                      "cname",
                      bloscCodec(compression),
                      "clevel",
                      effort,
                      "shuffle",
                      "shuffle",
                      "typesize",
                      valueBytes,
                      "blocksize",
                      0)));
      case ZSTD -> Optional.of(named("zstd", object("level", effort, "checksum", false)));
      case GZIP -> Optional.of(named("gzip", object("level", effort)));
      case BZIP2, LZW, JPEG -> throw new IllegalArgumentException("Zarr v3 has no " + compression);
    };
  }

  private static String bloscCodec(Compression compression) {
    return compression.codec() == Compression.Codec.BLOSC_LZ4 ? "lz4" : "zstd";
  }

  private static Object named(String name, Object configuration) {
    return object("name", name, "configuration", configuration);
  }
}
