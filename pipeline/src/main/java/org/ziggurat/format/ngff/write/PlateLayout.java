package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;

/** Where a plate's images go, as row/column/field, and the metadata that says so. */
final class PlateLayout {
  private final Plate plate;
  private final List<String> rows;
  private final List<String> columns;

  private PlateLayout(Plate plate) {
    this.plate = plate;
    rows = FolderNames.alphanumeric(plate.rows());
    columns = FolderNames.alphanumeric(plate.columns());
  }

  /** Nothing unless each image lies in exactly one well; a collection then loses none of them. */
  static Optional<PlateLayout> of(Dataset dataset) {
    return dataset
        .plate()
        .filter(plate -> holdsEachOnce(plate, dataset.series().size()))
        .map(PlateLayout::new);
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

  /** The {@code well} attribute of each well, by its path. */
  Map<String, Map<String, @Nullable Object>> wells() {
    Map<String, Map<String, @Nullable Object>> wells = new LinkedHashMap<>();
    for (Plate.Well well : plate.wells()) {
      List<?> images =
          IntStream.range(0, well.fields().size())
              .mapToObj(field -> object("path", Integer.toString(field)))
              .toList();
      wells.put(path(well), object("images", images));
    }
    return wells;
  }

  /** The rows that hold a well. */
  List<String> rowPaths() {
    return plate.wells().stream().map(well -> rows.get(well.row())).distinct().toList();
  }

  /** The {@code plate} attribute. */
  Map<String, @Nullable Object> metadata() {
    return object(
        "name", plate.name(),
        "rows", rows.stream().map(name -> object("name", name)).toList(),
        "columns", columns.stream().map(name -> object("name", name)).toList(),
        "wells",
            plate.wells().stream()
                .map(
                    well ->
                        object(
                            "path",
                            path(well),
                            "rowIndex",
                            well.row(),
                            "columnIndex",
                            well.column()))
                .toList(),
        "field_count",
            plate.wells().stream().mapToInt(well -> well.fields().size()).max().orElse(1));
  }

  private String path(Plate.Well well) {
    return rows.get(well.row()) + "/" + columns.get(well.column());
  }
}
