package org.ziggurat.format.zarr.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.anndata.ArrayChunks;
import org.ziggurat.settings.Compression;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.ValueType;

/**
 * Describes one array of a table as a Zarr array.
 *
 * @param dtype its type in version 2
 * @param dataType its type in version 3
 * @param shuffledBytes the size of what Blosc shuffles
 */
record TableArrayMetadata(
    ArrayChunks chunks,
    Object dtype,
    Object dataType,
    Object fill,
    Compression compression,
    int shuffledBytes) {
  private static final String STRING = "string";

  static TableArrayMetadata numbers(ArrayChunks chunks, ValueType type, Compression compression) {
    Object fill = type == ValueType.BOOL ? (Object) false : (Object) 0;
    return new TableArrayMetadata(
        chunks, dtype(type), type.toString(), fill, compression, type.bytes());
  }

  static TableArrayMetadata texts(ArrayChunks chunks, Compression compression) {
    return new TableArrayMetadata(chunks, "|O", STRING, "", compression, 1);
  }

  /** Every zarr-python 3 that has records knows them as "structured", with a fill in Base64. */
  static TableArrayMetadata records(
      ArrayChunks chunks, ZarrRecords records, Compression compression) {
    List<Object> dtype = new ArrayList<>();
    List<Object> fields = new ArrayList<>();
    for (ZarrRecords.Field field : records.fields()) {
      if (field.values() instanceof NumberArray numbers) {
        dtype.add(List.of(field.name(), dtype(numbers.type())));
        fields.add(List.of(field.name(), numbers.type().toString()));
      } else {
        dtype.add(List.of(field.name(), "<U" + field.bytes() / 4));
        fields.add(
            List.of(field.name(), named("fixed_length_utf32", "length_bytes", field.bytes())));
      }
    }
    String fill = Base64.getEncoder().encodeToString(new byte[records.bytes()]);
    return new TableArrayMetadata(
        chunks, dtype, named("structured", "fields", fields), fill, compression, 1);
  }

  /** The array's metadata files by their keys. */
  Map<String, Object> documents(
      ZarrVersion zarr, String path, Map<String, @Nullable Object> attributes) {
    List<Long> shape = chunks.shape().stream().boxed().toList();
    List<Long> chunk = chunks.chunk().stream().boxed().toList();
    boolean isText = dataType.equals(STRING);
    if (zarr == ZarrVersion.V2) {
      Map<String, Object> documents = new LinkedHashMap<>();
      documents.put(path + "/.zattrs", attributes);
      documents.put(
          path + "/.zarray",
          object(
              "zarr_format",
              2,
              "shape",
              shape,
              "chunks",
              chunk,
              "dtype",
              dtype,
              "compressor",
              ArrayMetadata.compressorV2(compression),
              "fill_value",
              fill,
              "order",
              "C",
              "filters",
              isText ? List.of(object("id", "vlen-utf8")) : null,
              "dimension_separator",
              "."));
      return documents;
    }
    List<Object> codecs = new ArrayList<>();
    codecs.add(isText ? named("vlen-utf8") : named("bytes", "endian", "little"));
    ArrayMetadata.compressorV3(compression, shuffledBytes).ifPresent(codecs::add);
    return Map.of(
        path + "/zarr.json",
        object(
            "zarr_format", 3,
            "node_type", "array",
            "shape", shape,
            "data_type", dataType,
            "chunk_grid", named("regular", "chunk_shape", chunk),
            "chunk_key_encoding", named("default", "separator", "/"),
            "fill_value", fill,
            "codecs", codecs,
            "attributes", attributes));
  }

  private static String dtype(ValueType type) {
    return (type.bytes() == 1 ? "|" : "<") + type.toString().charAt(0) + type.bytes();
  }

  private static Object named(String name, Object... settings) {
    return object("name", name, "configuration", object(settings));
  }
}
