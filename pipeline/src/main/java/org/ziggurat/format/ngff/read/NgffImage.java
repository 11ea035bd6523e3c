package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.json.JsonValue;

/** A Zarr group with {@code multiscales}, and the labels below it. */
public final class NgffImage {
  private static final Pattern KNOWN_VERSION = Pattern.compile("|0\\.[1-5](\\D.*)?");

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

  /** An image with its labels, under its own name if it has one. */
  static Series read(ZarrNode node, String fallbackName, DatasetBuilder builder) {
    ArraySource image = open(node, nameOf(node, fallbackName), isLabel(node), builder);
    List<Source> labels =
        node.child("labels").map(group -> labelsIn(group, builder)).orElse(List.of());
    return new Series(image, labels);
  }

  /** The level at a path, if the image has one there. */
  static Optional<Source> level(ZarrNode node, String path, boolean label, DatasetBuilder builder) {
    Multiscale multiscale = multiscale(node, builder);
    String name = nameOf(node, FileNames.stem(node.store().name()));
    return multiscale.level(path, name, arrays(node), label || isLabel(node));
  }

  /** The full resolution, which offers the other levels as its reductions. */
  public static ArraySource open(
      ZarrNode node, String name, boolean label, DatasetBuilder builder) {
    return multiscale(node, builder).open(name, arrays(node), label);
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
    return Multiscale.parse(ome(node), builder::note);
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
