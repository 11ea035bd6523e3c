package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Plate;
import org.ziggurat.image.UserData;
import org.ziggurat.util.json.JsonValue;

/** Reads a plate: its wells, their fields, and the acquisitions that those belong to. */
final class PlateReader {
  private final ZarrImageFinder finder;
  private final DatasetBuilder builder;

  /** The series of each acquisition that the plate lists, by its id. */
  private final Map<Long, List<Integer>> rounds = new HashMap<>();

  private final List<Integer> fields = new ArrayList<>();

  PlateReader(ZarrImageFinder finder, DatasetBuilder builder) {
    this.finder = finder;
    this.builder = builder;
  }

  /** A well's place is taken from its path, since early versions have no indices. */
  void read(ZarrNode root, String name) {
    JsonValue plate = NgffImage.ome(root).get("plate");
    Map<String, Integer> rows = indexByName(plate.get("rows"));
    Map<String, Integer> columns = indexByName(plate.get("columns"));
    List<String> rowNames = List.copyOf(rows.keySet());
    List<String> columnNames = List.copyOf(columns.keySet());
    List<JsonValue> acquisitions = acquisitions(plate.get("acquisitions"));
    List<Plate.Well> wells = new ArrayList<>();
    Set<List<Integer>> taken = new HashSet<>();
    Map<String, String> rowFolders = new LinkedHashMap<>();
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
      rowFolders.putIfAbsent(parts.getFirst(), rowNames.get(row));
      Set<String> folders = readWell(node, path, path + "/", UserData.NONE);
      UserData user =
          UserAttributes.of(node)
              .plus(
                  NgffNames.WELL,
                  UserAttributes.except(NgffImage.ome(node).get("well"), "images", "version"))
              .plus(
                  NgffNames.WELL_ENTRY,
                  UserAttributes.except(
                      well, "path", "rowIndex", "columnIndex", "row_index", "column_index"))
              .withAttachments(
                  UserAttributes.attachmentsOf(node, false, folders::contains, builder));
      if (!fields.isEmpty()) {
        wells.add(new Plate.Well(row, column, fields));
        builder.addGroup(rowNames.get(row) + "/" + columnNames.get(column), user);
      } else if (!user.isEmpty() || !user.attachments().isEmpty()) {
        builder.note("The well " + path + " holds no image, so what was added to it is left out.");
      }
    }
    rowFolders.forEach(
        (folder, row) ->
            root.child(folder).ifPresent(node -> builder.addGroup(row, UserAttributes.of(node))));
    UserData user =
        UserAttributes.of(root)
            .plus(
                NgffNames.PLATE,
                UserAttributes.except(
                    plate,
                    "name",
                    "version",
                    "rows",
                    "columns",
                    "wells",
                    "field_count",
                    "acquisitions"));
    for (int index = 0; index < rowNames.size(); index++) {
      builder.addGroup(
          rowNames.get(index),
          UserData.NONE.plus(
              NgffNames.ROW_ENTRY, UserAttributes.except(plate.get("rows").get(index), "name")));
    }
    for (int index = 0; index < columnNames.size(); index++) {
      user =
          user.plus(
              NgffNames.columnEntry(columnNames.get(index)),
              UserAttributes.except(plate.get("columns").get(index), "name"));
    }
    Predicate<String> isOwn =
        key ->
            rowFolders.containsKey(key) || rows.containsKey(key) || key.equals(NgffNames.XML_GROUP);
    builder.addGroup(
        "", user.withAttachments(UserAttributes.attachmentsOf(root, false, isOwn, builder)));
    builder.setPlate(
        new Plate(
            plate.get("name").asText(name),
            rowNames,
            columnNames,
            wells,
            acquisitions.stream().map(this::acquisition).toList()));
  }

  /**
   * Adds a well's images, and gives the names of their folders.
   *
   * @param prefix the well's path with a slash at the end, or empty
   */
  Set<String> readWell(ZarrNode well, String name, String prefix, UserData above) {
    JsonValue metadata = NgffImage.ome(well).get("well");
    List<String> paths =
        metadata.isPresent()
            ? metadata.get("images").items().stream()
                .map(image -> image.get("path").asText())
                .toList()
            : MetadataFolders.folders(well.store());
    fields.clear();
    for (String path : paths) {
      JsonValue entry = metadata.get("images").get(fields.size());
      List<Integer> round =
          entry.get("acquisition").raw() instanceof Number id ? rounds.get(id.longValue()) : null;
      UserData user =
          above.plus(
              NgffNames.FIELD_ENTRY,
              round == null
                  ? UserAttributes.except(entry, "path")
                  : UserAttributes.except(entry, "path", "acquisition"));
      fields.add(
          finder.readImage(
              well.require(path, "the field"), name + "/" + path, prefix + path, user));
      if (round != null) {
        round.add(fields.getLast());
      }
    }
    return new HashSet<>(paths);
  }

  /** The entries that have an id of their own. */
  private List<JsonValue> acquisitions(JsonValue list) {
    List<JsonValue> sound = new ArrayList<>();
    for (JsonValue entry : list.raw() instanceof List ? list.items() : List.<JsonValue>of()) {
      OptionalLong id = whole(entry.get("id"));
      if (id.isPresent() && rounds.putIfAbsent(id.getAsLong(), new ArrayList<>()) == null) {
        sound.add(entry);
      } else {
        builder.note(list.file() + " lists an acquisition with no id of its own; it is left out.");
      }
    }
    return sound;
  }

  private Plate.Acquisition acquisition(JsonValue entry) {
    long id = entry.get("id").asLong();
    Map<String, @Nullable Object> others = UserAttributes.except(entry, "id", "name");
    others
        .keySet()
        .removeIf(key -> key.matches("(start|end)time") && whole(entry.get(key)).isPresent());
    return new Plate.Acquisition(
        id,
        entry.get("name").asText(""),
        whole(entry.get("starttime")),
        whole(entry.get("endtime")),
        others,
        rounds.getOrDefault(id, List.of()));
  }

  private static OptionalLong whole(JsonValue value) {
    return value.raw() instanceof Integer || value.raw() instanceof Long
        ? OptionalLong.of(value.asLong())
        : OptionalLong.empty();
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
