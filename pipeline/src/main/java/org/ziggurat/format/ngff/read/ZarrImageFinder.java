package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Plate;
import org.ziggurat.util.json.JsonValue;

/** Finds the images in a Zarr node, whatever kind of node it is. */
record ZarrImageFinder(DatasetBuilder builder) {

  /** Adds the node's images to the dataset, and their plate if they lie on one. */
  void read(ZarrNode node, String name) {
    if (NgffImage.ome(node).get("plate").isPresent()) {
      readPlate(node, name);
    } else if (node.isArray()) {
      readArray(node, name);
    } else {
      readGroup(node, name, "", 0);
    }
  }

  static String omeFormat(String version) {
    return ("OME-Zarr " + version).strip();
  }

  private void readGroup(ZarrNode node, String name, String prefix, int depth) {
    builder.visit(depth);
    JsonValue metadata = NgffImage.ome(node);
    if (NgffImage.isImage(node)) {
      readImage(node, name);
    } else if (metadata.get("well").isPresent()) {
      readWell(node, name);
    } else if (metadata.get("bioformats2raw.layout").isPresent()
        && !metadata.get("plate").isPresent()) {
      readCollection(node, name);
    } else if (metadata.get("labels").raw() instanceof List
        && node.store().name().equals("labels")) {
      NgffImage.labelsIn(node, builder).forEach(builder::add);
    } else {
      search(node, prefix, depth);
    }
  }

  private void search(ZarrNode group, String prefix, int depth) {
    for (String key : MetadataFolders.folders(group.store())) {
      ZarrNode child = group.child(key).orElse(null);
      if (child == null) {
        builder.note("The folder " + prefix + key + " has no Zarr metadata, and is left out.");
        continue;
      }
      // AnnData keeps a table as a group of arrays, some of which have two dimensions.
      if (child.attributes().get("encoding-type").isPresent()) {
        continue;
      }
      if (!child.isArray()) {
        readGroup(child, prefix + key, prefix + key + "/", depth + 1);
      } else if (child.couldBeImage()) {
        readArray(child, prefix + key);
      } else {
        builder.note("The array " + prefix + key + " is not an image, and is left out.");
      }
    }
  }

  private void readArray(ZarrNode node, String name) {
    ChunkedArray array = node.array();
    Optional<AxisOrder> axes = AxisOrder.named(node.store(), array.shape(), node.dimensionNames());
    builder.add(ArraySource.of(node.store(), name, array, axes, builder::note));
  }

  /** Gives the index of the series. */
  private int readImage(ZarrNode node, String name) {
    builder.setFormat(omeFormat(NgffImage.version(node)));
    return builder.add(NgffImage.read(node, name, builder)).series().size() - 1;
  }

  /**
   * Reads a bioformats2raw collection. Its OME group lists the images; without that list they are
   * numbered from zero.
   */
  private void readCollection(ZarrNode root, String name) {
    List<String> paths =
        root.child("OME").stream()
            .flatMap(group -> NgffImage.ome(group).get("series").items().stream())
            .map(JsonValue::asText)
            .toList();
    if (paths.isEmpty()) {
      long count =
          MetadataFolders.folders(root.store()).stream().filter(key -> key.matches("\\d+")).count();
      paths = LongStream.range(0, count).mapToObj(Long::toString).toList();
    }
    for (String path : paths) {
      readImage(root.require(path, "the image"), paths.size() == 1 ? name : name + " " + path);
    }
  }

  private List<Integer> readWell(ZarrNode well, String name) {
    JsonValue metadata = NgffImage.ome(well).get("well");
    List<String> paths =
        metadata.isPresent()
            ? metadata.get("images").items().stream()
                .map(image -> image.get("path").asText())
                .toList()
            : MetadataFolders.folders(well.store());
    return paths.stream()
        .map(path -> readImage(well.require(path, "the field"), name + "/" + path))
        .toList();
  }

  /** A well's place is taken from its path, since early versions have no indices. */
  private void readPlate(ZarrNode root, String name) {
    JsonValue plate = NgffImage.ome(root).get("plate");
    Map<String, Integer> rows = indexByName(plate.get("rows"));
    Map<String, Integer> columns = indexByName(plate.get("columns"));
    List<Plate.Well> wells = new ArrayList<>();
    Set<List<Integer>> taken = new HashSet<>();
    builder.setFormat(omeFormat(""));
    for (JsonValue well : plate.get("wells").items()) {
      builder.visit(0);
      String path = well.get("path").asText();
      ZarrNode node = root.require(path, "the well");
      List<String> parts = List.of(path.split("/", -1));
      int row = place(rows, parts.get(Math.max(0, parts.size() - 2)), well, "row");
      int column = place(columns, parts.getLast(), well, "column");
      if (!taken.add(List.of(row, column))) {
        throw ZigguratException.damaged(plate.file(), "it lists the well " + path + " twice");
      }
      List<Integer> fields = readWell(node, path);
      if (!fields.isEmpty()) {
        wells.add(new Plate.Well(row, column, fields));
      }
    }
    builder.setPlate(
        new Plate(
            plate.get("name").asText(name),
            List.copyOf(rows.keySet()),
            List.copyOf(columns.keySet()),
            wells));
  }

  private static Map<String, Integer> indexByName(JsonValue list) {
    Map<String, Integer> indices = new LinkedHashMap<>();
    for (JsonValue item : list.items()) {
      JsonValue name = item.get("name");
      String text = name.raw() instanceof Number number ? number.toString() : name.asText();
      if (indices.put(text, indices.size()) != null) {
        throw name.isNot("a name of its own");
      }
    }
    return indices;
  }

  /** Early bioformats2raw named its folders by index, and spelled the index {@code row_index}. */
  private static int place(Map<String, Integer> names, String name, JsonValue well, String axis) {
    JsonValue old = well.get(axis + "_index");
    Integer named = names.get(name);
    if (named != null && !old.isPresent()) {
      return named;
    }
    JsonValue index = old.optional().orElse(well.get(axis + "Index"));
    if (index.asLong() < 0 || index.asLong() >= names.size()) {
      throw index.isNot("one of the plate's " + axis + "s");
    }
    return (int) index.asLong();
  }
}
