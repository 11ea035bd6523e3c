package org.ziggurat.format.ome;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ziggurat.image.Plate;

/**
 * A {@code Plate}, whose wells refer to images by their ids.
 *
 * @param rows as stated, or 0
 * @param numberedRows whether rows are named 1, 2, 3 and not A, B, C
 */
public record OmePlate(
    String name,
    long rows,
    long columns,
    boolean numberedRows,
    boolean numberedColumns,
    List<OmeWell> wells,
    List<OmeAcquisition> acquisitions) {

  private static final int LONGEST_SIDE = 10_000;

  /** A well, by indices that start at 0. */
  public record OmeWell(long row, long column, List<String> imageIds) {}

  /** A {@code PlateAcquisition}. Its times are as the document spells them, or empty. */
  public record OmeAcquisition(String name, String start, String end, List<String> imageIds) {}

  /** The plate for a list of series; nothing unless each of them lies in exactly one well. */
  public Optional<Plate> toPlate(List<String> seriesIds) {
    Map<String, Integer> unplaced = new HashMap<>();
    for (String id : seriesIds) {
      unplaced.put(id, unplaced.size());
    }
    if (unplaced.size() < seriesIds.size()) {
      return Optional.empty();
    }
    List<Plate.Acquisition> rounds = new ArrayList<>();
    for (OmeAcquisition round : acquisitions) {
      List<Integer> fields =
          round.imageIds.stream().filter(unplaced::containsKey).map(unplaced::get).toList();
      rounds.add(
          new Plate.Acquisition(
              rounds.size(), round.name, millis(round.start), millis(round.end), Map.of(), fields));
    }
    Map<Long, Plate.Well> filled = new TreeMap<>();
    long height = Math.min(rows, LONGEST_SIDE);
    long width = Math.min(columns, LONGEST_SIDE);
    for (OmeWell well : wells) {
      List<Integer> fields = new ArrayList<>();
      for (String id : well.imageIds) {
        Integer series = unplaced.remove(id);
        if (series != null) {
          fields.add(series);
        }
      }
      if (Math.min(well.row, well.column) < 0 || Math.max(well.row, well.column) >= LONGEST_SIDE) {
        return Optional.empty();
      }
      height = Math.max(height, well.row + 1);
      width = Math.max(width, well.column + 1);
      Plate.Well placed = new Plate.Well((int) well.row, (int) well.column, fields);
      if (!fields.isEmpty() && filled.put(well.row * LONGEST_SIDE + well.column, placed) != null) {
        return Optional.empty();
      }
    }
    return unplaced.isEmpty()
        ? Optional.of(
            new Plate(
                name,
                names(height, numberedRows),
                names(width, numberedColumns),
                List.copyOf(filled.values()),
                rounds))
        : Optional.empty();
  }

  /** A time with no zone is taken as UTC, so that the result does not depend on the computer. */
  private static OptionalLong millis(String time) {
    try {
      return OptionalLong.of(
          Instant.from(DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(time))
              .toEpochMilli());
    } catch (DateTimeException | ArithmeticException _) {
      return OptionalLong.empty();
    }
  }

  private static List<String> names(long count, boolean numbered) {
    return IntStream.range(0, (int) count)
        .mapToObj(i -> numbered ? Integer.toString(i + 1) : letters(i))
        .toList();
  }

  /** A to Z, then AA, AB and so on. */
  private static String letters(int index) {
    return (index < 26 ? "" : letters(index / 26 - 1)) + (char) ('A' + index % 26);
  }
}
