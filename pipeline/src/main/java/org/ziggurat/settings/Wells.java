package org.ziggurat.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Plate;
import org.ziggurat.image.WellName;

/** A choice of a plate's wells, such as {@code A1:B6,D3,F}. */
public record Wells(List<Rectangle> rectangles) {
  /** The last row, ZZ, and the last column that a name can have. */
  private static final WellName LAST = new WellName(702, 999);

  /** The wells from a top left one to a bottom right one, both included. */
  public record Rectangle(WellName first, WellName last) {
    /** The rectangle with any two opposite corners. */
    public static Rectangle between(WellName a, WellName b) {
      return new Rectangle(
          new WellName(Math.min(a.row(), b.row()), Math.min(a.column(), b.column())),
          new WellName(Math.max(a.row(), b.row()), Math.max(a.column(), b.column())));
    }

    public boolean contains(WellName well) {
      return first.row() <= well.row()
          && well.row() <= last.row()
          && first.column() <= well.column()
          && well.column() <= last.column();
    }

    @Override
    public String toString() {
      if (first.column() == 0 && last.column() == LAST.column()) {
        return span(WellName.letters(first.row()), WellName.letters(last.row()));
      }
      return first.row() == 0 ? span(first.column(), last.column()) : span(first, last);
    }

    private static String span(Object from, Object to) {
      return from.equals(to) ? from.toString() : from + ":" + to;
    }
  }

  public Wells {
    rectangles = List.copyOf(rectangles);
    if (rectangles.isEmpty()) {
      throw new IllegalArgumentException("A choice needs a well");
    }
  }

  /** Exactly these wells, of which there is at least one, in few rectangles. */
  public static Wells of(Collection<WellName> wells) {
    NavigableSet<WellName> left = new TreeSet<>(wells);
    List<Rectangle> rectangles = new ArrayList<>();
    while (!left.isEmpty()) {
      WellName first = left.first();
      int right = first.column();
      while (left.contains(new WellName(first.row(), right + 1))) {
        right++;
      }
      int bottom = first.row();
      while (holdsRow(left, bottom + 1, first.column(), right)) {
        bottom++;
      }
      rectangles.add(new Rectangle(first, new WellName(bottom, right)));
      left.removeIf(rectangles.getLast()::contains);
    }
    return new Wells(rectangles);
  }

  private static boolean holdsRow(Set<WellName> wells, int row, int from, int to) {
    return IntStream.rangeClosed(from, to)
        .allMatch(column -> wells.contains(new WellName(row, column)));
  }

  static Syntax<Wells> syntax() {
    return Syntax.of(
        "WELLS",
        "wells, rows, columns or ranges of them, such as A1:B6,D3,F",
        text -> new Wells(Syntax.parts(text).stream().map(Wells::rectangle).toList()));
  }

  private static Rectangle rectangle(String text) {
    String[] ends = text.toUpperCase(Locale.ROOT).split("\\s*[:-]\\s*", 2);
    String from = ends[0];
    String to = ends[ends.length - 1];
    if (from.matches("[A-Z]{1,2}") && to.matches("[A-Z]{1,2}")) {
      return Rectangle.between(
          new WellName(WellName.rowOf(from), 0), new WellName(WellName.rowOf(to), LAST.column()));
    }
    if (from.matches("[0-9]{1,3}") && to.matches("[0-9]{1,3}")) {
      return Rectangle.between(
          new WellName(0, Integer.parseInt(from)), new WellName(LAST.row(), Integer.parseInt(to)));
    }
    Rectangle wells = Rectangle.between(WellName.parse(from), WellName.parse(to));
    return Syntax.require(wells.first.row() > 0 && wells.last.row() <= LAST.row(), wells);
  }

  public boolean contains(WellName well) {
    return rectangles.stream().anyMatch(rectangle -> rectangle.contains(well));
  }

  /** The series that lie in the chosen wells of a plate, in rising order. */
  public List<Integer> seriesOf(Plate plate) {
    return plate.wells().stream()
        .filter(well -> contains(WellName.of(plate, well)))
        .flatMap(well -> well.fields().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Throws if a part of the choice holds none of a plate's wells, as a mistyped one would. */
  public void requireOn(Collection<WellName> plate) {
    for (Rectangle rectangle : rectangles) {
      if (plate.stream().noneMatch(rectangle::contains)) {
        List<Rectangle> held = plate.isEmpty() ? List.of() : of(plate).rectangles;
        throw new SettingsException(
            "--wells names %s, where the plate has no image; choose among %s."
                .formatted(
                    rectangle,
                    text(held.stream().limit(12).toList())
                        + (held.size() > 12 ? " and more" : "")));
      }
    }
  }

  private static String text(List<Rectangle> rectangles) {
    return rectangles.stream().map(Rectangle::toString).collect(Collectors.joining(","));
  }

  @Override
  public String toString() {
    return text(rectangles);
  }
}
