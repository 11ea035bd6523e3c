package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ziggurat.image.Plate;

/** A well of a plate, with its row and column counted from 1. */
record Well(int row, int column) implements Comparable<Well> {
  /** Matches {@code B03}, {@code B - 03} and {@code r02c03}, given that case is ignored. */
  static final String REGEX = "r[0-9]{1,2}c[0-9]{1,2}|(?:A[A-F]|[A-Z])(?: - |[-_ ])?[0-9]{1,3}";

  private static final int LETTERS = 26;

  /** The well that a match of {@link #REGEX} names. */
  static Well parse(String text) {
    List<String> tokens = NameTokens.of(text.toUpperCase(Locale.ROOT));
    int column = Integer.parseInt(tokens.getLast());
    if (tokens.size() == 4 && NameTokens.isNumber(tokens.get(1))) {
      return new Well(Integer.parseInt(tokens.get(1)), column);
    }
    return new Well(
        tokens.getFirst().chars().reduce(0, (row, letter) -> row * LETTERS + letter - 'A' + 1),
        column);
  }

  /** The plate on which series lie, given each one's well. It ends with the last row and column. */
  static Plate plate(String name, List<Well> ofSeries) {
    Map<Well, List<Integer>> fields = new TreeMap<>();
    for (int i = 0; i < ofSeries.size(); i++) {
      fields.computeIfAbsent(ofSeries.get(i), _ -> new ArrayList<>()).add(i);
    }
    List<Plate.Well> wells = new ArrayList<>();
    fields.forEach((well, own) -> wells.add(new Plate.Well(well.row - 1, well.column - 1, own)));
    int rows = ofSeries.stream().mapToInt(Well::row).max().orElseThrow();
    int columns = ofSeries.stream().mapToInt(Well::column).max().orElseThrow();
    return new Plate(
        name,
        IntStream.rangeClosed(1, rows).mapToObj(Well::letters).toList(),
        IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).toList(),
        wells);
  }

  private static String letters(int row) {
    return row == 0 ? "" : letters((row - 1) / LETTERS) + (char) ('A' + (row - 1) % LETTERS);
  }

  @Override
  public int compareTo(Well other) {
    return row == other.row
        ? Integer.compare(column, other.column)
        : Integer.compare(row, other.row);
  }

  @Override
  public String toString() {
    return letters(row) + column;
  }
}
