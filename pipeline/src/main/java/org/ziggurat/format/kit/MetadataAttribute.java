package org.ziggurat.format.kit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * The parts of an image's metadata that a format has no place of its own for, as the value of
 * {@link MetadataJson#KEY}. It is kept small enough to be read back.
 */
public final class MetadataAttribute {
  /** Leaves room for the format's own attributes in a document of 32 MiB. */
  private static final long MOST_BYTES = 18 << 20;

  /** The longest that a double is spelled, with its separator. */
  private static final int VALUE_BYTES = 26;

  /** Three indices with their separators. */
  private static final int PLANE_BYTES = 24;

  private final ImageInfo info;
  private final Set<MetadataPart> kept = EnumSet.noneOf(MetadataPart.class);
  private final Set<MetadataPart> dropped = EnumSet.noneOf(MetadataPart.class);
  private long bytes;

  /** Takes all parts but those that the format itself holds, the smallest first. */
  public MetadataAttribute(ImageInfo info, Set<MetadataPart> heldElsewhere) {
    this.info = info;
    Map<MetadataPart, Long> sizes = new EnumMap<>(MetadataPart.class);
    for (MetadataPart part : MetadataPart.ALL) {
      if (!heldElsewhere.contains(part) && part.isIn(info)) {
        sizes.put(part, bytesOf(part));
      }
    }
    List<Map.Entry<MetadataPart, Long>> bySize = new ArrayList<>(sizes.entrySet());
    bySize.sort(Map.Entry.comparingByValue());
    for (Map.Entry<MetadataPart, Long> part : bySize) {
      boolean fits = bytes + part.getValue() <= MOST_BYTES;
      (fits ? kept : dropped).add(part.getKey());
      bytes += fits ? part.getValue() : 0;
    }
  }

  /** The planes are estimated, since a plan is made again at each change of a setting. */
  private long bytesOf(MetadataPart part) {
    if (part != MetadataPart.PLANES) {
      return Json.write(MetadataJson.members(info, List.of(part))).length;
    }
    PlaneTable planes = info.metadata().planes();
    long columns =
        PlaneTable.Column.ALL.stream()
            .filter(column -> planes.stated(column).findAny().isPresent())
            .count();
    return planes.size() * (PLANE_BYTES + columns * VALUE_BYTES);
  }

  /** Nothing if the format holds all that the image has. */
  public Optional<Map<String, @Nullable Object>> value() {
    return MetadataJson.attribute(info, kept);
  }

  public boolean isEmpty() {
    return kept.isEmpty();
  }

  /** About the most that the value takes as text. */
  public long bytes() {
    return bytes;
  }

  /** The parts that there is no room for. */
  public Set<MetadataPart> drops() {
    return dropped;
  }

  /** As {@link MetadataJson#apply}, but a value that cannot be read is noted and left out. */
  public static ImageInfo apply(
      Supplier<JsonValue> value, ImageInfo image, Consumer<String> notes) {
    try {
      return MetadataJson.apply(value.get(), image, notes);
    } catch (CancelledException e) {
      throw e;
    } catch (ZigguratException e) {
      notes.accept(
          "The " + MetadataJson.KEY + " of " + image.name() + " is left out: " + e.getMessage());
      return image;
    }
  }
}
