package org.ziggurat.format.vsi;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * The tiles of one level of an ETS file. Each is made from the file's table when it is asked for.
 */
final class EtsLevel extends AbstractList<Piece> implements RandomAccess {
  private final EtsFile ets;
  private final VsiAxes axes;
  private final Coords shape;
  private final Coords origin;
  private final int[] entries;

  /**
   * Each level halves the one before.
   *
   * @param fullShape that of level 0
   * @param tileOrigin where the tile of row 0 and column 0 begins in level 0
   */
  EtsLevel(EtsFile ets, VsiAxes axes, Coords fullShape, Coords tileOrigin, int level) {
    this.ets = ets;
    this.axes = axes;
    long factor = 1L << level;
    shape = fullShape.ceilDiv(Coords.zyx(1, factor, factor));
    origin = Coords.of(axis -> Math.round((double) tileOrigin.get(axis) / (double) factor));
    entries =
        IntStream.range(0, ets.tiles)
            .filter(
                entry ->
                    ets.level(entry) == level && !place(entry).intersect(Box.of(shape)).isEmpty())
            .toArray();
  }

  private Coords plane(int entry) {
    return axes.plane(ets.dimensions(), k -> ets.index(entry, k))
        .orElseThrow(
            () ->
                ZigguratException.damaged(
                    ets.path, "tile " + entry + " lies in none of its planes"));
  }

  private Box place(int entry) {
    return Box.cell(plane(entry).plus(ets.cell(entry)), ets.tile).translate(origin);
  }

  Coords shape() {
    return shape;
  }

  /** How many planes have a tile. */
  long planes() {
    BitSet present = new BitSet();
    for (int entry : entries) {
      present.set((int) axes.grid().indexOf(plane(entry)));
    }
    return present.cardinality();
  }

  /** How many more tiles it would take to cover the planes that have some. */
  long absentTiles() {
    Coords cells = Box.of(shape).translate(Coords.ZEROS.minus(origin)).cells(ets.tile).shape();
    return planes() * cells.y() * cells.x() - entries.length;
  }

  @Override
  public Piece get(int number) {
    int entry = entries[number];
    return new Piece(
        place(entry), ets.samples, ets.path, ets.position(entry), ets.length(entry), ets.encoding);
  }

  @Override
  public int size() {
    return entries.length;
  }
}
