package org.ziggurat.format.ngff.write;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.UserData;

/** Where a plate's images go, as row/column/field, and the metadata that says so. */
final class PlateLayout {
  private final Plate plate;
  private final List<String> rows;
  private final List<String> columns;

  private final Dataset dataset;

  /** By series, its place when the wells are taken row by row. */
  private final Map<Integer, Long> ranks = new HashMap<>();

  /** By series, the id of its acquisition. */
  private final Map<Integer, Long> acquisitions = new HashMap<>();

  private PlateLayout(Plate plate, Dataset dataset) {
    this.plate = plate;
    this.dataset = dataset;
    plate.wells().stream()
        .sorted(Comparator.comparingInt(Plate.Well::row).thenComparingInt(Plate.Well::column))
        .flatMap(well -> well.fields().stream())
        .forEachOrdered(series -> ranks.put(series, (long) ranks.size()));
    for (Plate.Acquisition round : plate.acquisitions()) {
      round.fields().forEach(series -> acquisitions.putIfAbsent(series, round.id()));
    }
    rows = FolderNames.alphanumeric(plate.rows());
    columns = FolderNames.alphanumeric(plate.columns());
  }

  /** Nothing unless each image lies in exactly one well; a collection then loses none of them. */
  static Optional<PlateLayout> of(Dataset dataset) {
    return dataset
        .plate()
        .filter(plate -> holdsEachOnce(plate, dataset.series().size()))
        .map(plate -> new PlateLayout(plate, dataset));
  }

  private static boolean holdsEachOnce(Plate plate, int images) {
    List<Integer> fields =
        plate.wells().stream().flatMap(well -> well.fields().stream()).sorted().toList();
    long places =
        plate.wells().stream().map(well -> List.of(well.row(), well.column())).distinct().count();
    return places == plate.wells().size()
        && fields.equals(IntStream.range(0, images).boxed().toList());
  }

  /** Each image's path, by its series. */
  Map<Integer, String> imagePaths() {
    Map<Integer, String> paths = new HashMap<>();
    for (Plate.Well well : plate.wells()) {
      for (int field = 0; field < well.fields().size(); field++) {
        paths.put(well.fields().get(field), path(well) + "/" + field);
      }
    }
    return paths;
  }

  /** Sorts the series by row, by column and by field. */
  long rank(int series) {
    return requireNonNull(ranks.get(series));
  }

  /** The plate, with each field as its series' index in a list. */
  Plate numberedAs(List<Integer> series) {
    Map<Integer, Integer> indices = new HashMap<>();
    series.forEach(each -> indices.put(each, indices.size()));
    return plate.renumbered(indices);
  }

  /** By each well's path, a text that is the same for wells with as many fields. */
  Map<String, String> wellKinds() {
    Map<String, String> kinds = new LinkedHashMap<>();
    plate.wells().forEach(well -> kinds.put(path(well), "well of " + well.fields().size()));
    return kinds;
  }

  /** What users have added to each row and each well, by its path. */
  Map<String, UserData> userData() {
    Map<String, UserData> groups = new LinkedHashMap<>();
    for (Plate.Well well : plate.wells()) {
      groups.put(rows.get(well.row()), dataset.group(plate.rows().get(well.row())));
      groups.put(path(well), userDataOf(well));
    }
    return groups;
  }

  /** The rows that hold a well. */
  List<String> rowPaths() {
    return plate.wells().stream().map(well -> rows.get(well.row())).distinct().toList();
  }

  /** The attributes of the root, the rows and the wells, by their paths. */
  Map<String, Map<String, @Nullable Object>> attributes(NgffDriver version) {
    Map<String, Map<String, @Nullable Object>> groups = new HashMap<>();
    Map<String, UserData> added = userData();
    for (String row : rowPaths()) {
      groups.put(
          row, version.attributes(object(), new GroupAttributes(requireNonNull(added.get(row)))));
    }
    for (Plate.Well well : plate.wells()) {
      GroupAttributes user = new GroupAttributes(userDataOf(well));
      Object entry = user.fill(NgffNames.WELL, version.versioned(object("images", fields(well))));
      groups.put(path(well), version.attributes(object("well", entry), user));
    }
    GroupAttributes user = new GroupAttributes(dataset.group(""));
    Object entry = user.fill(NgffNames.PLATE, version.versioned(metadata()));
    groups.put("", version.attributes(object("plate", entry), user));
    return groups;
  }

  private List<Object> fields(Plate.Well well) {
    List<Object> images = new ArrayList<>();
    for (int series : well.fields()) {
      Map<String, @Nullable Object> entry = object("path", Integer.toString(images.size()));
      if (acquisitions.containsKey(series)) {
        entry.put("acquisition", acquisitions.get(series));
      }
      UserData user = dataset.series().get(series).image().info().metadata().user();
      images.add(filled(entry, user, NgffNames.FIELD_ENTRY));
    }
    return images;
  }

  private Map<String, @Nullable Object> metadata() {
    List<Object> rowEntries = new ArrayList<>();
    for (String name : plate.rows()) {
      rowEntries.add(
          filled(
              object("name", rows.get(rowEntries.size())),
              dataset.group(name),
              NgffNames.ROW_ENTRY));
    }
    List<Object> columnEntries = new ArrayList<>();
    for (String name : plate.columns()) {
      columnEntries.add(
          filled(
              object("name", columns.get(columnEntries.size())),
              dataset.group(""),
              NgffNames.columnEntry(name)));
    }
    Map<String, @Nullable Object> entry =
        object(
            "name", plate.name(),
            "rows", rowEntries,
            "columns", columnEntries,
            "wells", plate.wells().stream().map(this::entry).toList(),
            "field_count",
                plate.wells().stream().mapToInt(well -> well.fields().size()).max().orElse(1));
    if (!plate.acquisitions().isEmpty()) {
      entry.put("acquisitions", plate.acquisitions().stream().map(PlateLayout::entry).toList());
    }
    return entry;
  }

  private Object entry(Plate.Well well) {
    return filled(
        object("path", path(well), "rowIndex", well.row(), "columnIndex", well.column()),
        userDataOf(well),
        NgffNames.WELL_ENTRY);
  }

  private static Object entry(Plate.Acquisition round) {
    Map<String, @Nullable Object> entry = object("id", round.id());
    if (!round.name().isEmpty()) {
      entry.put("name", round.name());
    }
    round.start().ifPresent(time -> entry.put("starttime", time));
    round.end().ifPresent(time -> entry.put("endtime", time));
    round.attributes().forEach(entry::putIfAbsent);
    return entry;
  }

  private static Object filled(Map<String, @Nullable Object> entry, UserData user, String section) {
    user.section(section).forEach(entry::putIfAbsent);
    return entry;
  }

  private UserData userDataOf(Plate.Well well) {
    return dataset.group(plate.rows().get(well.row()) + "/" + plate.columns().get(well.column()));
  }

  private String path(Plate.Well well) {
    return rows.get(well.row()) + "/" + columns.get(well.column());
  }
}
