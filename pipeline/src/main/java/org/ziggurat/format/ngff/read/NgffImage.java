package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.UserData;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.json.JsonValue;

/** A Zarr group with {@code multiscales}, and the labels below it. */
public final class NgffImage {
  private static final Pattern KNOWN_VERSION = Pattern.compile("|0\\.[1-6](\\D.*)?");

  private NgffImage() {}

  /** The OME metadata: the attribute {@code ome} in version 0.5, and all attributes before that. */
  static JsonValue ome(ZarrNode node) {
    JsonValue nested = node.attributes().get("ome");
    return nested.raw() instanceof Map ? nested : node.attributes();
  }

  public static boolean isImage(ZarrNode node) {
    return !node.isArray() && ome(node).get("multiscales").isPresent();
  }

  static String version(ZarrNode node) {
    JsonValue ome = ome(node);
    return ome.get("version").asText(ome.get("multiscales").get(0).get("version").asText(""));
  }

  /**
   * An image with its labels, under its own name if it has one.
   *
   * @param above what the groups above it say of it
   */
  static Series read(ZarrNode node, String fallbackName, UserData above, DatasetBuilder builder) {
    ArraySource image = open(node, nameOf(node, fallbackName), isLabel(node), builder);
    Optional<ZarrNode> group = node.child("labels");
    UserData ofLabels =
        group.map(found -> UserAttributes.of(found, "labels")).orElse(UserData.NONE);
    return new Series(
        plus(
            image,
            above
                .plus(NgffNames.LABELS, ofLabels.attributes())
                .plus(NgffNames.LABELS, ofLabels.section(NgffNames.OME))),
        group.map(found -> labelsIn(found, builder)).orElse(List.of()));
  }

  /** The level at a path, if the image has one there. */
  static Optional<Source> level(ZarrNode node, String path, boolean label, DatasetBuilder builder) {
    String name = nameOf(node, FileNames.stem(node.store().name()));
    boolean isMask = label || isLabel(node);
    return multiscale(node, builder)
        .level(path, name, arrays(node), isMask)
        .map(level -> plus(level, UserAttributes.ofImage(node, isMask)));
  }

  /** The full resolution, which offers the other levels as its reductions. */
  public static ArraySource open(
      ZarrNode node, String name, boolean label, DatasetBuilder builder) {
    Multiscale multiscale = multiscale(node, builder);
    ZarrNode first = node.require(multiscale.firstPath(), "the level");
    ChunkedArray firstArray = first.array();
    Function<String, ChunkedArray> others = arrays(node);
    ArraySource image =
        multiscale.open(
            name,
            path -> path.equals(multiscale.firstPath()) ? firstArray : others.apply(path),
            label);
    Set<String> own = new HashSet<>(List.of("labels", NgffNames.XML_GROUP));
    for (JsonValue entry : ome(node).get("multiscales").items()) {
      if (entry.get("datasets").raw() instanceof List) {
        entry
            .get("datasets")
            .items()
            .forEach(level -> own.add(level.get("path").asText("").replaceFirst("/.*", "")));
      }
    }
    Map<String, @Nullable Object> ofArray =
        new LinkedHashMap<>(new ArrayAttributes(first).userData().attributes());
    ofArray.remove("path"); // n5-ij repeats a level's entry in its array.
    return plus(
        image,
        UserAttributes.ofImage(node, label)
            .plus(new UserData(ofArray))
            .withAttachments(UserAttributes.attachmentsOf(node, false, own::contains, builder)));
  }

  private static ArraySource plus(ArraySource image, UserData more) {
    UserData all = more.plus(image.info().metadata().user());
    return image.withInfo(info -> info.withMetadata(metadata -> metadata.user(all)));
  }

  static List<Source> labelsIn(ZarrNode group, DatasetBuilder builder) {
    JsonValue list = ome(group).get("labels");
    List<String> names =
        list.isPresent()
            ? list.items().stream().map(JsonValue::asText).distinct().toList()
            : MetadataFolders.folders(group.store());
    List<Source> labels = new ArrayList<>();
    for (String name : names) {
      Optional<ZarrNode> label = group.child(name).filter(NgffImage::isImage);
      if (label.isPresent()) {
        labels.add(open(label.get(), name.replace('/', '_'), true, builder));
      } else if (list.isPresent()) {
        builder.missing("the label image " + group.store().locate(name));
      } else {
        builder.note(
            "There is no label image at " + group.store().locate(name) + ", so it is left out.");
      }
    }
    return labels;
  }

  private static Multiscale multiscale(ZarrNode node, DatasetBuilder builder) {
    if (!KNOWN_VERSION.matcher(version(node)).matches()) {
      throw ZigguratException.unsupported(node.store(), "OME-Zarr " + version(node));
    }
    return new Multiscale(ome(node), node.attributes(), builder::note);
  }

  private static Function<String, ChunkedArray> arrays(ZarrNode node) {
    ZarrNode group = node.bare();
    return path -> group.require(path, "the level").array();
  }

  private static boolean isLabel(ZarrNode node) {
    return ome(node).get("image-label").isPresent();
  }

  /** Ignores a name that is the group's path or the downsampling method, as some writers give. */
  private static String nameOf(ZarrNode node, String fallback) {
    JsonValue entry = ome(node).get("multiscales").get(0);
    String name = entry.get("name").asText("");
    name = name.isBlank() ? ome(node).get("omero").get("name").asText("") : name;
    boolean misplaced = name.startsWith("/") || name.equals(entry.get("type").raw());
    return name.isBlank() || misplaced ? fallback : name;
  }
}
