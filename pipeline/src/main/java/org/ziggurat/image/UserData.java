package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user or a pipeline has added to an image in a Zarr store. It carries over whole.
 *
 * @param attributes the group's own, as JSON's maps, lists and scalars
 */
public record UserData(Map<String, @Nullable Object> attributes) {
  public static final UserData NONE = new UserData(Map.of());

  public UserData {
    attributes = unmodifiableMap(new LinkedHashMap<>(attributes));
  }

  public boolean isEmpty() {
    return attributes.isEmpty();
  }
}
