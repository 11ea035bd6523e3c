package org.ziggurat.format.bioformats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Plate;

/** Finds the plate in Bio-Formats' OME metadata. */
final class Plates {
  private static final int MOST_ROWS_OR_COLUMNS = 10_000;

  private Plates() {}

  /**
   * Nothing unless there is one plate, and each series lies in just one of its wells.
   *
   * @param series Bio-Formats' number for each of the dataset's series
   */
  static Optional<Plate> of(Api.Metadata metadata, List<Integer> series, String fileName) {
    if (metadata.getPlateCount() != 1 || series.getLast() >= metadata.getImageCount()) {
      return Optional.empty();
    }
    Map<@Nullable String, Integer> unplaced = new HashMap<>();
    for (int i = 0; i < series.size(); i++) {
      unplaced.put(metadata.getImageID(series.get(i)), i);
    }
    SortedMap<Integer, Plate.Well> wells = new TreeMap<>();
    int rows = count(metadata.getPlateRows(0));
    int columns = count(metadata.getPlateColumns(0));
    for (int well = 0; well < metadata.getWellCount(0); well++) {
      List<Integer> fields = new ArrayList<>();
      for (int sample = 0; sample < metadata.getWellSampleCount(0, well); sample++) {
        Optional.ofNullable(unplaced.remove(metadata.getWellSampleImageRef(0, well, sample)))
            .ifPresent(fields::add);
      }
      int row = count(metadata.getWellRow(0, well));
      int column = count(metadata.getWellColumn(0, well));
      if (!fields.isEmpty()) {
        wells.put(row * MOST_ROWS_OR_COLUMNS + column, new Plate.Well(row, column, fields));
        rows = Math.max(rows, row + 1);
        columns = Math.max(columns, column + 1);
      }
    }
    int placed = wells.values().stream().mapToInt(well -> well.fields().size()).sum();
    if (placed != series.size() || Math.max(rows, columns) > MOST_ROWS_OR_COLUMNS) {
      return Optional.empty();
    }
    return Optional.of(
        new Plate(
            Description.text(metadata.getPlateName(0)).orElse(fileName),
            IntStream.range(0, rows).mapToObj(Plates::letters).toList(),
            IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).toList(),
            List.copyOf(wells.values())));
  }

  private static int count(Api.@Nullable Whole number) {
    return number == null
        ? 0
        : Math.clamp(number.getValue().longValue(), 0, MOST_ROWS_OR_COLUMNS + 1);
  }

  /** A to Z, then AA. */
  private static String letters(int row) {
    return (row < 26 ? "" : letters(row / 26 - 1)) + (char) ('A' + row % 26);
  }
}
