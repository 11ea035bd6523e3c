package org.ziggurat.format.ngff.read;

import java.util.List;
import org.ziggurat.util.json.JsonValue;

/** An entry of {@code axes}. The type and the unit are empty where they are not stated. */
record NgffAxis(String name, String type, String unit) {
  private static final int MOST_AXES = 32;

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
                    axis.get("unit").asText("")))
        .toList();
  }
}
