package org.ziggurat.image;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A well as people name it, such as B3: its row and its column, each counted from 1. */
public record WellName(int row, int column) implements Comparable<WellName> {
  /** Matches {@code B03}, {@code B - 03} and {@code r02c03}, given that case is ignored. */
  public static final String REGEX =
      "r[0-9]{1,2}c[0-9]{1,2}|(?:A[A-F]|[A-Z])(?: - |[-_ ])?[0-9]{1,3}";

  private static final Pattern PARTS =
      Pattern.compile("(?:R([0-9]{1,3})C|([A-Z]{1,2})[-_ ]*)([0-9]{1,3})");
  private static final int LETTERS = 26;

  /**
   * The well that a text names, in any of the forms of {@link #REGEX}.
   *
   * @throws IllegalArgumentException if it names none
   */
  public static WellName parse(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    MatchResult parts =
        PARTS
            .matcher(upper)
            .results()
            .filter(found -> found.group().equals(upper))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("Not a well: " + text));
    return new WellName(
        parts.group(1) == null ? rowOf(parts.group(2)) : Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(3)));
  }

  /**
   * The name of one of a plate's wells. A plate may list only some rows and columns, so their
   * labels count where they are letters and numbers; otherwise their order does.
   */
  public static WellName of(Plate plate, Plate.Well well) {
    String row = plate.rows().get(well.row());
    String column = plate.columns().get(well.column());
    return row.matches("[A-Za-z]{1,2}") && column.matches("[0-9]{1,3}")
        ? parse(row + column)
        : new WellName(well.row() + 1, well.column() + 1);
  }

  /**
   * The plate on which series lie, given each one's well.
   *
   * @param last the plate reaches at least this far, and further if a well lies beyond
   */
  public static Plate plate(String name, List<WellName> ofSeries, WellName last) {
    Map<WellName, List<Integer>> fields = new TreeMap<>();
    int rows = last.row;
    int columns = last.column;
    for (int i = 0; i < ofSeries.size(); i++) {
      WellName well = ofSeries.get(i);
      fields.computeIfAbsent(well, _ -> new ArrayList<>()).add(i);
      rows = Math.max(rows, well.row);
      columns = Math.max(columns, well.column);
    }
    List<Plate.Well> wells = new ArrayList<>();
    fields.forEach((well, own) -> wells.add(new Plate.Well(well.row - 1, well.column - 1, own)));
    return new Plate(
        name,
        IntStream.rangeClosed(1, rows).mapToObj(WellName::letters).toList(),
        IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).toList(),
        wells);
  }

  /** The number of the row with these capitals: 1 for A, and 27 for AA. */
  public static int rowOf(String letters) {
    return letters.chars().reduce(0, (row, letter) -> row * LETTERS + letter - 'A' + 1);
  }

  /** The inverse of {@link #rowOf}. */
  public static String letters(int row) {
    return row == 0 ? "" : letters((row - 1) / LETTERS) + (char) ('A' + (row - 1) % LETTERS);
  }

  @Override
  public int compareTo(WellName other) {
    return row == other.row
        ? Integer.compare(column, other.column)
        : Integer.compare(row, other.row);
  }

  @Override
  public String toString() {
    return letters(row) + column;
  }
}
