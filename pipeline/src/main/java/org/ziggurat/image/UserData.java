package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user or a pipeline has added to a group in a Zarr store, as JSON's maps, lists and
 * scalars. It carries over whole.
 *
 * @param attributes those beside the format's own
 * @param sections the members that were added inside the format's own objects, by the object's
 *     name, such as the {@code colors} in {@code image-label}
 * @param attachments the groups that were added below it
 */
public record UserData(
    Map<String, @Nullable Object> attributes,
    Map<String, Map<String, @Nullable Object>> sections,
    List<Attachment> attachments) {
  public static final UserData NONE = new UserData(Map.of());

  public UserData {
    attributes = unmodifiableMap(new LinkedHashMap<>(attributes));
    sections = new LinkedHashMap<>(sections);
    sections.values().removeIf(Map::isEmpty);
    sections = unmodifiableMap(sections);
    attachments = List.copyOf(attachments);
  }

  public UserData(Map<String, @Nullable Object> attributes) {
    this(attributes, Map.of(), List.of());
  }

  /** Whether it has no attributes. It may still have attachments, which are not metadata. */
  public boolean isEmpty() {
    return attributes.isEmpty() && sections.isEmpty();
  }

  public Map<String, @Nullable Object> section(String name) {
    return sections.getOrDefault(name, Map.of());
  }

  /** This data, with those of some members of a section that it lacks. */
  public UserData plus(String section, Map<String, @Nullable Object> members) {
    return members.isEmpty()
        ? this
        : plus(new UserData(Map.of(), Map.of(section, members), List.of()));
  }

  /** This data, with whatever another has under other names. */
  public UserData plus(UserData other) {
    if (other.isEmpty() && other.attachments.isEmpty()) {
      return this;
    }
    Map<String, Map<String, @Nullable Object>> all = new LinkedHashMap<>(sections);
    for (String name : other.sections.keySet()) {
      all.put(name, union(section(name), other.section(name)));
    }
    Map<String, Attachment> byName = new LinkedHashMap<>();
    attachments.forEach(each -> byName.put(each.name(), each));
    other.attachments.forEach(each -> byName.putIfAbsent(each.name(), each));
    return new UserData(union(attributes, other.attributes), all, List.copyOf(byName.values()));
  }

  public UserData withAttachments(List<Attachment> others) {
    return new UserData(attributes, sections, others);
  }

  private static Map<String, @Nullable Object> union(
      Map<String, @Nullable Object> first, Map<String, @Nullable Object> second) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(first);
    second.forEach(all::putIfAbsent);
    return all;
  }
}
