package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.UserData;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/** Tells what users have added to a Zarr node from what its format and its writer put there. */
public final class UserAttributes {
  /** These describe how the source was stored, or who stored it, and would be false of a copy. */
  private static final Set<String> FORMAT_KEYS =
      Set.of(
          "multiscales",
          "omero",
          "image-label",
          "plate",
          "well",
          "scene",
          "bioformats2raw.layout",
          "spatialdata_attrs",
          "consolidated_metadata",
          "_creator",
          "_zarrs",
          "_ARRAY_DIMENSIONS",
          Receipt.KEY,
          MetadataJson.KEY);

  /** The groups beside the images that are copied. */
  private static final List<String> ATTACHMENTS = List.of("tables", "table", "points", "shapes");

  private UserAttributes() {}

  /** An object's members but some; none if the value is no object. */
  static Map<String, @Nullable Object> except(JsonValue object, String... keys) {
    if (!(object.raw() instanceof Map)) {
      return Map.of();
    }
    Map<String, @Nullable Object> members = object.members();
    members.keySet().removeAll(Set.of(keys));
    return members;
  }

  /** A node's attributes, without the format's and without some others. */
  public static UserData of(ZarrNode node, String... others) {
    Map<String, @Nullable Object> outer = new LinkedHashMap<>(except(node.attributes(), others));
    outer.keySet().removeAll(FORMAT_KEYS);
    if (!(outer.get("ome") instanceof Map)) {
      return new UserData(outer);
    }
    outer.remove("ome");
    Map<String, @Nullable Object> inner = except(NgffImage.ome(node), others);
    inner.keySet().removeIf(key -> FORMAT_KEYS.contains(key) || key.equals("version"));
    return new UserData(outer).plus(NgffNames.OME, inner);
  }

  /** The same for an image, with what was added inside its own objects. */
  static UserData ofImage(ZarrNode node, boolean label) {
    JsonValue ome = NgffImage.ome(node);
    JsonValue entry = ome.get("multiscales").get(0);
    // A mask's omero is not interpreted, and so is kept as it is.
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    ome.get("omero")
        .optional()
        .filter(_ -> label)
        .ifPresent(omero -> shown.put("omero", omero.raw()));
    return of(node)
        .plus(NgffNames.OME, shown)
        .plus(
            NgffNames.MULTISCALE,
            except(
                entry,
                "name",
                "version",
                "axes",
                "datasets",
                "coordinateSystems",
                "coordinateTransformations",
                "type",
                "@type",
                "metadata"))
        .plus(
            NgffNames.MULTISCALE_METADATA,
            except(
                entry.get("metadata"),
                "method",
                "version",
                "description",
                "args",
                "kwargs",
                "omero",
                NgffNames.AUTOMATIC_WINDOWS))
        .plus(
            NgffNames.OMERO,
            label ? Map.of() : except(ome.get("omero"), "name", "version", "channels", "rdefs"))
        .plus(NgffNames.IMAGE_LABEL, except(ome.get("image-label"), "version", "source"));
  }

  /**
   * The groups to be copied that a group holds. Other Zarr nodes that are not its own are noted.
   *
   * @param isOwn tells by its name a folder that is read in some other way
   */
  public static List<Attachment> attachmentsOf(
      ZarrNode node, boolean isSpatialData, Predicate<String> isOwn, DatasetBuilder builder) {
    ReadStore store = node.store();
    // Each look-up on a server takes a request, and a plate has thousands of groups.
    List<String> names =
        !store.folder("tables").hasHighLatency()
            ? namesIn(store)
            : isSpatialData ? ATTACHMENTS : List.of("tables");
    List<Attachment> found = new ArrayList<>();
    for (String name : names.stream().filter(isOwn.negate()).toList()) {
      StoragePath folder = store.folder(name);
      if (!ATTACHMENTS.contains(name)) {
        if (ZarrNode.MARKERS.stream().anyMatch(marker -> folder.resolve(marker).exists())) {
          builder.note(
              folder + " is no part of an image, its labels or its tables, and is left out.");
        }
      } else if (MetadataFolders.isFolder(store, name)
          && (!store.canList() || !MetadataFolders.folders(folder).isEmpty())) {
        found.add(new Attachment(name, folder, isSpatialData));
      }
    }
    return found;
  }

  private static List<String> namesIn(ReadStore store) {
    try (Stream<String> names = store.list()) {
      return names
          .filter(name -> name.matches("\\w[\\w .-]*") && !ZarrNode.MARKERS.contains(name))
          .limit(Limits.NODES)
          .sorted()
          .toList();
    }
  }
}
