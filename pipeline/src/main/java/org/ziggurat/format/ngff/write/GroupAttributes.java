package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.UserData;

/** Puts a user's additions back among the attributes of one group. The format's own members win. */
public final class GroupAttributes {
  private final UserData user;
  private final Map<String, Map<String, @Nullable Object>> unplaced;

  public GroupAttributes(UserData user) {
    this.user = user;
    unplaced = new LinkedHashMap<>(user.sections());
  }

  /** Adds a section's members to the format's object of that name, and returns the object. */
  public Map<String, @Nullable Object> fill(String section, Map<String, @Nullable Object> own) {
    user.section(section).forEach(own::putIfAbsent);
    unplaced.remove(section);
    return own;
  }

  /**
   * The group's attributes.
   *
   * @param version where there is one, OME's attributes are gathered under {@code ome} with it, as
   *     they are from NGFF 0.5 on
   */
  public Map<String, @Nullable Object> around(
      Map<String, @Nullable Object> ome, Optional<String> version) {
    Map<String, @Nullable Object> all = fill(NgffNames.OME, ome);
    if (version.isPresent() && !all.isEmpty()) {
      Map<String, @Nullable Object> nested = object("version", version.get());
      all.forEach(nested::putIfAbsent);
      all = object("ome", nested);
    }
    user.attributes().forEach(all::putIfAbsent);
    return all;
  }

  /**
   * The attribute {@link MetadataJson#KEY}, if the image has one of some parts or a section that
   * has found no place. It is asked for last.
   *
   * @param hasOmero whether the channels' facts have been written in their standard place
   */
  public Map<String, @Nullable Object> remainder(
      ImageInfo info, Collection<MetadataPart> parts, boolean hasOmero) {
    Set<MetadataPart> all =
        EnumSet.of(
            MetadataPart.PALETTE,
            MetadataPart.COLOUR_PROFILE,
            MetadataPart.RESCALE,
            MetadataPart.USER);
    all.addAll(parts);
    ImageInfo rest =
        info.withMetadata(metadata -> metadata.user(new UserData(Map.of(), unplaced, List.of())));
    if (hasOmero) {
      rest = rest.withChannels((_, channel) -> channel.withAttributes(Map.of()));
    } else {
      Collections.addAll(
          all, MetadataPart.CHANNEL_NAMES, MetadataPart.CHANNEL_COLOURS, MetadataPart.DISPLAY);
    }
    return MetadataJson.attribute(rest, all)
        .map(json -> object(MetadataJson.KEY, json))
        .orElse(object());
  }
}
