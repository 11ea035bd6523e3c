package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Gives the attributes that place a dataset's voxels in the form that they have in N5. */
final class GridAttributes {
  /** These run in the order of the dataset's dimensions, which N5 lists in reverse. */
  private static final Set<String> BY_DIMENSION = Set.of("resolution", "offset", "units");

  private static final Set<String> OTHERS =
      Set.of(
          "element_size_um",
          "pixelResolution",
          "transform",
          "downsamplingFactors",
          "unit",
          "pixelWidth",
          "pixelHeight",
          "pixelDepth",
          "pixelUnit",
          "xOrigin",
          "yOrigin",
          "zOrigin");

  private GridAttributes() {}

  /**
   * Those of one group or dataset.
   *
   * @param place names it in a note
   */
  static JsonValue of(Attributes attributes, String place, Consumer<String> notes) {
    Map<String, @Nullable Object> json = Json.object();
    for (String name : attributes.names()) {
      if (BY_DIMENSION.contains(name) || OTHERS.contains(name)) {
        Object value = valueOf(attributes, name, place, notes);
        json.put(
            name,
            BY_DIMENSION.contains(name) && value instanceof List<?> list ? list.reversed() : value);
      }
    }
    return new JsonValue(json, place, "");
  }

  /** HDF5's attributes do not nest, so programs store an object as JSON text. */
  private static @Nullable Object valueOf(
      Attributes attributes, String name, String place, Consumer<String> notes) {
    String text = attributes.text(name);
    if (text.startsWith("{") || text.startsWith("[")) {
      try {
        return Json.read(text.getBytes(UTF_8), place).raw();
      } catch (ZigguratException _) {
        notes.accept("The attribute " + name + " of " + place + " is malformed, and is left out.");
        return null;
      }
    }
    List<?> values =
        name.toLowerCase(Locale.ROOT).contains("unit")
            ? attributes.texts(name)
            : attributes.numbers(name);
    return values.size() == 1 ? values.getFirst() : values;
  }
}
