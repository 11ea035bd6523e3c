package org.ziggurat.format.zarr.copy;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.json.JsonValue;

/** The names of data types in Zarr v2, which are NumPy's, and in v3, as zarr-python has them. */
final class ZarrTypes {
  private static final Pattern NUMPY =
      Pattern.compile("[<>|=]?([biufcUSMm])(\\d{1,8})(?:\\[(\\d{0,8})(\\w+)])?");
  private static final Pattern NUMBER = Pattern.compile("(u?int|float|complex)(8|16|32|64|128)");

  private ZarrTypes() {}

  /** Nothing for Python's objects, whose codec says what they are. */
  static Optional<Object> toV3(JsonValue dtype) {
    if (dtype.raw() instanceof List) {
      boolean isLittleEndian =
          dtype.items().stream().noneMatch(field -> field.get(1).asText("").startsWith(">"));
      return fields(dtype, ZarrTypes::toV3)
          .filter(_ -> isLittleEndian)
          .map(fields -> named("structured", "fields", fields));
    }
    Matcher parts = NUMPY.matcher(dtype.asText(""));
    if (!parts.matches()) {
      return Optional.empty();
    }
    int size = Integer.parseInt(parts.group(2));
    return Optional.of(
        switch (parts.group(1)) {
          case "b" -> "bool";
          case "i" -> "int" + 8 * size;
          case "u" -> "uint" + 8 * size;
          case "f" -> "float" + 8 * size;
          case "c" -> "complex" + 8 * size;
          case "U" -> named("fixed_length_utf32", "length_bytes", 4 * size);
          case "S" -> named("null_terminated_bytes", "length_bytes", size);
          default ->
              named(
                  parts.group(1).equals("M") ? "numpy.datetime64" : "numpy.timedelta64",
                  "unit",
                  Objects.requireNonNullElse(parts.group(4), "generic"),
                  "scale_factor",
                  parts.group(3) == null || parts.group(3).isEmpty()
                      ? 1
                      : Integer.parseInt(parts.group(3)));
        });
  }

  /** {@code order} is NumPy's sign for the byte order. */
  static Optional<Object> toV2(JsonValue type, String order) {
    String name = nameOf(type);
    JsonValue settings = type.get("configuration");
    Matcher number = NUMBER.matcher(name);
    if (number.matches()) {
      int bytes = Integer.parseInt(number.group(2)) / 8;
      return Optional.of((bytes == 1 ? "|" : order) + name.charAt(0) + bytes);
    }
    return switch (name) {
      case "bool" -> Optional.of("|b1");
      case "string", "bytes", "variable_length_bytes" -> Optional.of("|O");
      case "fixed_length_utf32" ->
          Optional.of(order + "U" + settings.get("length_bytes").asLong() / 4);
      case "null_terminated_bytes" -> Optional.of("|S" + settings.get("length_bytes").asLong());
      case "numpy.datetime64", "numpy.timedelta64" -> {
        String unit = settings.get("unit").asText();
        String step =
            unit.equals("generic") ? "" : "[" + settings.get("scale_factor").asLong() + unit + "]";
        yield Optional.of(order + (name.contains("date") ? "M8" : "m8") + step);
      }
      case "structured", "struct" -> fields(settings.get("fields"), field -> toV2(field, order));
      default -> Optional.empty();
    };
  }

  /** The size of a value of a type of Zarr v2; 1 for Python's objects. */
  static int bytes(JsonValue dtype) {
    if (dtype.raw() instanceof List) {
      return dtype.items().stream().mapToInt(field -> bytes(field.get(1))).sum();
    }
    Matcher parts = NUMPY.matcher(dtype.asText(""));
    return parts.matches()
        ? Integer.parseInt(parts.group(2)) * (parts.group(1).equals("U") ? 4 : 1)
        : 1;
  }

  /** The name of a type or a codec of Zarr v3, which is an object with a name, or just the name. */
  static String nameOf(JsonValue extension) {
    return extension.asText(extension.get("name").asText(""));
  }

  /** A type or a codec of Zarr v3. */
  static Object named(String name, @Nullable Object... settings) {
    return object("name", name, "configuration", object(settings));
  }

  private static Optional<Object> fields(
      JsonValue list, Function<JsonValue, Optional<Object>> translate) {
    List<Object> fields = new ArrayList<>();
    for (JsonValue field : list.items()) {
      // A field is a name and a type: in a list, or in an object for the type called struct.
      Optional<Object> type =
          translate.apply(field.get("data_type").optional().orElse(field.get(1)));
      if (type.isEmpty() || field.get(2).isPresent()) {
        return Optional.empty();
      }
      fields.add(List.of(field.get("name").optional().orElse(field.get(0)).asText(), type.get()));
    }
    return Optional.of(fields);
  }
}
