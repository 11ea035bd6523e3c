package org.ziggurat.format.ngff.read;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.json.JsonValue;

/**
 * An entry of {@code axes}. The type and the unit are empty where they are not stated.
 *
 * @param others the entry's further members
 */
record NgffAxis(String name, String type, String unit, Map<String, @Nullable Object> others) {
  private static final int MOST_AXES = 32;

  NgffAxis(String name, String unit) {
    this(name, "", unit, Map.of());
  }

  /** Version 0.3 has bare names, and earlier ones have no list. */
  static List<NgffAxis> parse(JsonValue list) {
    if (list.items().size() > MOST_AXES) {
      throw list.isNot("a list of a few axes");
    }
    return list.items().stream()
        .map(
            axis ->
                new NgffAxis(
                    axis.raw() instanceof String name ? name : axis.get("name").asText(),
                    axis.get("type").asText(""),
                    axis.get("unit").asText(""),
                    UserAttributes.except(axis, "name", "type", "unit")))
        .toList();
  }

  /** The index of the axis with a name, or -1. */
  static int indexOf(String name, List<NgffAxis> axes) {
    return axes.stream().map(NgffAxis::name).toList().indexOf(name);
  }

  /** The anatomical direction in which it runs, as NGFF's RFC-4 states it. */
  Optional<String> direction() {
    JsonValue orientation = new JsonValue(others.get("orientation"), "", "");
    return Optional.of(orientation.get("value").asText(""))
        .filter(
            value -> !value.isEmpty() && orientation.get("type").asText("").equals("anatomical"));
  }
}
