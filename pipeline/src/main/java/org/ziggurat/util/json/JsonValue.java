package org.ziggurat.util.json;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * A value in a parsed document. A missing member is an absent value. Asking for the wrong type
 * throws a {@link ZigguratException} that names the file and the path to the value.
 *
 * @param raw the plain map, list or scalar; null if absent or JSON's null
 */
public record JsonValue(@Nullable Object raw, String file, String path) {
  public boolean isPresent() {
    return raw != null;
  }

  /** This value, unless it is absent. */
  public Optional<JsonValue> optional() {
    return raw == null ? Optional.empty() : Optional.of(this);
  }

  public JsonValue get(String key) {
    Object member = raw instanceof Map<?, ?> object ? object.get(key) : null;
    return new JsonValue(member, file, path.isEmpty() ? key : path + "." + key);
  }

  public JsonValue get(int index) {
    Object item = raw instanceof List<?> list && index < list.size() ? list.get(index) : null;
    return new JsonValue(item, file, path + "[" + index + "]");
  }

  /** A list's items; none if the value is absent. */
  public List<JsonValue> items() {
    int count = raw == null ? 0 : as(List.class, "a list").size();
    return IntStream.range(0, count).mapToObj(this::get).toList();
  }

  /** An object's keys, in the file's order; none if the value is absent. */
  public List<String> keys() {
    Map<?, ?> object = raw == null ? Map.of() : as(Map.class, "an object");
    return object.keySet().stream().map(Object::toString).toList();
  }

  /** An object's members as plain values, in a map of the caller's own; none if it is absent. */
  public Map<String, @Nullable Object> members() {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    keys().forEach(key -> members.put(key, get(key).raw));
    return members;
  }

  /** A list's items as plain values; none if it is absent. */
  public List<?> values() {
    return raw == null ? List.of() : as(List.class, "a list");
  }

  public String asText() {
    return as(String.class, "text");
  }

  public String asText(String otherwise) {
    return raw instanceof String text ? text : otherwise;
  }

  public double asDouble() {
    return as(Number.class, "a number").doubleValue();
  }

  public long asLong() {
    Number number = as(Number.class, "a whole number");
    if (number instanceof BigInteger
        || (number instanceof Double real && real != (double) real.longValue())) {
      throw isNot("a whole number");
    }
    return number.longValue();
  }

  /** The error for a value that is missing, or is not what the format expects. */
  public ZigguratException isNot(String expected) {
    String place = path.isEmpty() ? "its content" : path;
    return ZigguratException.damaged(
        file, place + (raw == null ? " is missing" : " is not " + expected));
  }

  private <T> T as(Class<T> type, String expected) {
    if (raw == null || !type.isInstance(raw)) {
      throw isNot(expected);
    }
    return type.cast(raw);
  }
}
