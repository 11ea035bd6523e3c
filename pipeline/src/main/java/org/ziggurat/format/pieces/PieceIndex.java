package org.ziggurat.format.pieces;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Finds the pieces that touch a box. The image is cut into cells as large as the largest piece, and
 * each piece is filed under the cell of its first corner, in a hash table of a few bytes a piece.
 */
final class PieceIndex {
  private final List<Piece> pieces;
  private final Box bounds;
  private final Coords cell;
  private final Coords grid;

  /** The last piece of each bucket, and the one before each piece; -1 for none. */
  private final int[] last;

  private final int[] previous;
  private final boolean isGrid;

  PieceIndex(List<Piece> pieces, Box bounds) {
    this.pieces = pieces;
    this.bounds = bounds;
    Coords largest = Coords.ONES;
    for (Piece piece : pieces) {
      largest = largest.max(piece.place().intersect(bounds).shape());
    }
    cell = largest;
    grid = bounds.shape().ceilDiv(cell);
    last = new int[Integer.highestOneBit(pieces.size() | 1) * 2];
    previous = new int[pieces.size()];
    Arrays.fill(last, -1);
    long[] cells = new long[pieces.size()];
    boolean isAligned = true;
    for (int i = 0; i < cells.length; i++) {
      Box place = pieces.get(i).place().intersect(bounds);
      Coords index = place.min().floorDiv(cell);
      isAligned &= Box.cell(index, cell).contains(place);
      cells[i] = grid.indexOf(index);
      previous[i] = last[bucket(cells[i])];
      last[bucket(cells[i])] = i;
    }
    Arrays.sort(cells);
    isGrid = isAligned && IntStream.range(1, cells.length).allMatch(i -> cells[i] != cells[i - 1]);
  }

  /** The shape of the largest piece. */
  Coords cell() {
    return cell;
  }

  /** Whether each piece lies in a cell of its own, so that none overlap. */
  boolean isGrid() {
    return isGrid;
  }

  Piece get(int number) {
    return pieces.get(number);
  }

  /** The numbers of the pieces that touch a box, in rising order. */
  int[] touching(Box box) {
    Coords first = isGrid ? box.min() : box.min().minus(cell).plus(Coords.ONES).max(bounds.min());
    IntStream.Builder found = IntStream.builder();
    for (Coords index : new Box(first, box.max()).cells(cell).positions()) {
      for (int i = last[bucket(grid.indexOf(index))]; i >= 0; i = previous[i]) {
        Box place = pieces.get(i).place();
        if (!place.intersect(box).isEmpty()
            && place.min().max(bounds.min()).floorDiv(cell).equals(index)) {
          found.add(i);
        }
      }
    }
    int[] numbers = found.build().toArray();
    Arrays.sort(numbers);
    return numbers;
  }

  private int bucket(long cellNumber) {
    return (int) ((cellNumber * 0x9E3779B97F4A7C15L) >>> 32) & (last.length - 1);
  }
}
