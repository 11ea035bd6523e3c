package org.ziggurat.app.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Tables;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Column;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.NumberArray;

/** Finds the table that an OME-Zarr or a SpatialData store on a disk holds for a mask. */
public final class StoredTables {
  private StoredTables() {}

  /**
   * The rows of the first table, by name, that says it describes the mask.
   *
   * @param onOpen is given that table, which must stay open as long as the rows are used
   */
  public static Optional<ObjectRows> find(
      Dataset dataset, Series series, String mask, Consumer<AnnData> onOpen) {
    for (Map.Entry<Attachment, String> folder : foldersOf(dataset, series)) {
      AnnData table;
      try {
        table = Tables.open(folder.getKey(), folder.getValue()).orElse(null);
      } catch (ZigguratException _) {
        continue; // A damaged table does not hide the others.
      }
      if (table == null) {
        continue; // ngio also keeps tables as CSV and Parquet.
      }
      Optional<ObjectRows> rows = Optional.empty();
      try {
        rows = ofSpatialData(table, mask).or(() -> ofNgio(table, mask));
      } finally {
        rows.ifPresentOrElse(_ -> onOpen.accept(table), table::close);
      }
      if (rows.isPresent()) {
        return rows;
      }
    }
    return Optional.empty();
  }

  private static List<Map.Entry<Attachment, String>> foldersOf(Dataset dataset, Series series) {
    List<Attachment> groups =
        new ArrayList<>(series.image().info().metadata().user().attachments());
    dataset.group("").attachments().stream()
        .filter(each -> each.isSpatialData() || dataset.series().size() == 1)
        .forEach(groups::add);
    // Reading a table from a server could hold up the window for minutes.
    boolean isOnDisk = dataset.files().stream().allMatch(file -> file.localPath().isPresent());
    return groups.stream()
        .filter(group -> isOnDisk && group.name().equals("tables"))
        .flatMap(group -> Tables.namesIn(group).stream().map(name -> Map.entry(group, name)))
        .toList();
  }

  private static Optional<ObjectRows> ofSpatialData(AnnData table, String mask) {
    Object regions = table.attributes().get("region");
    boolean annotates =
        regions instanceof List<?> list ? list.contains(mask) : mask.equals(regions);
    if (!annotates
        || !(table.attributes().get("region_key") instanceof String key)
        || !table.obs().names().contains(key)) {
      return Optional.empty();
    }
    List<@Nullable String> regionOf = table.obs().column(key).toTexts();
    return rowsOf(table, row -> mask.equals(regionOf.get(row)));
  }

  private static Optional<ObjectRows> ofNgio(AnnData table, String mask) {
    boolean describes =
        "feature_table".equals(table.attributes().get("type"))
            && table.attributes().get("region") instanceof Map<?, ?> region
            && String.valueOf(region.get("path")).endsWith("/labels/" + mask);
    return describes ? rowsOf(table, _ -> true) : Optional.empty();
  }

  /** The labels are in the column that the table names, or else in its index. */
  private static Optional<ObjectRows> rowsOf(AnnData table, IntPredicate isOfMask) {
    DataFrame obs = table.obs();
    Column column =
        table.attributes().get("instance_key") instanceof String key && obs.names().contains(key)
            ? obs.column(key)
            : obs.index();
    int[] rows = IntStream.range(0, Math.toIntExact(obs.rowCount())).filter(isOfMask).toArray();
    if (column instanceof NumberArray numbers) {
      return Optional.of(new ObjectRows(table, numbers.toLongs(), rows));
    }
    List<@Nullable String> texts = column.toTexts();
    long[] labels = new long[texts.size()];
    try {
      for (int row : rows) {
        labels[row] = Long.parseUnsignedLong(String.valueOf(texts.get(row)));
      }
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
    return Optional.of(new ObjectRows(table, labels, rows));
  }
}
