package org.ziggurat.format.mosaic;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Finds the tiles that touch a box. The plane is cut into cells as large as the largest tile, and
 * the tiles are sorted by the cell of their first corner.
 */
public final class BoxIndex {
  private final List<Box> boxes;
  private final Coords least;
  private final Coords cell;
  private final Coords lastCell;
  private final int[] sorted;
  private final long[] keys;

  public BoxIndex(List<Box> boxes) {
    this.boxes = boxes;
    least = boxes.stream().map(Box::min).reduce(Coords::min).orElseThrow();
    cell = boxes.stream().map(Box::shape).reduce(Coords.ONES, Coords::max);
    lastCell = boxes.stream().map(box -> cellOf(box.min())).reduce(Coords.ZEROS, Coords::max);
    long[] keyOf =
        boxes.stream().map(box -> cellOf(box.min())).mapToLong(at -> key(at.y(), at.x())).toArray();
    sorted =
        IntStream.range(0, boxes.size())
            .boxed()
            .sorted(Comparator.comparingLong(number -> keyOf[number]))
            .mapToInt(Integer::intValue)
            .toArray();
    keys = Arrays.stream(sorted).mapToLong(number -> keyOf[number]).toArray();
  }

  public Box get(int number) {
    return boxes.get(number);
  }

  /** The numbers of the tiles that touch a box, in rising order. */
  public int[] touching(Box box) {
    Coords first = cellOf(box.min().minus(cell).plus(Coords.ONES)).max(Coords.ZEROS);
    Coords last = cellOf(box.max().minus(Coords.ONES)).min(lastCell);
    IntStream.Builder found = IntStream.builder();
    for (long row = first.y(); row <= last.y(); row++) {
      long end = key(row, last.x());
      for (int at = firstFrom(key(row, first.x())); at < keys.length && keys[at] <= end; at++) {
        if (!boxes.get(sorted[at]).intersect(box).isEmpty()) {
          found.add(sorted[at]);
        }
      }
    }
    int[] numbers = found.build().toArray();
    Arrays.sort(numbers);
    return numbers;
  }

  private Coords cellOf(Coords position) {
    return position.minus(least).floorDiv(cell);
  }

  private long key(long row, long column) {
    return row * (lastCell.x() + 1) + column;
  }

  /** The first place among the keys whose key is no less than this one. */
  private int firstFrom(long key) {
    int low = 0;
    for (int high = keys.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (keys[middle] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
