package org.ziggurat.planner;

import java.math.BigInteger;
import java.util.Iterator;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;

/**
 * A group of neighbouring levels that are built together, task by task.
 *
 * <p>A <em>task</em> is a box of the stage's first level. It owns whole output files in each of the
 * stage's levels, and leaves a <em>residue</em>: its share of the level after them, which the next
 * stage reads as its source. Tasks share nothing, so each may be redone, or done elsewhere.
 *
 * @param first the finest level
 * @param end one past the coarsest
 * @param task the shape of a task, in voxels of the first level
 */
public record Stage(Pyramid pyramid, int first, int end, Coords task) {
  /** A stage whose tasks are the smallest that own whole files. */
  static Stage smallest(Pyramid pyramid, int first, int end) {
    Stage stage = new Stage(pyramid, first, end, Coords.ONES);
    for (int level = first; level < end; level++) {
      Coords file = pyramid.levels().get(level).file().times(stage.factor(level));
      stage = stage.alignedTo(file).alignedTo(stage.footprint(level));
    }
    return stage;
  }

  /** The same stage with tasks grown to a multiple of a shape, or to the whole axis. */
  Stage alignedTo(Coords unit) {
    Coords size = bounds().shape();
    return new Stage(
        pyramid,
        first,
        end,
        Coords.of(axis -> commonMultiple(task.get(axis), unit.get(axis), size.get(axis))));
  }

  /** The same stage with tasks of a shape that is a multiple of its own, or a whole axis. */
  Stage withTask(Coords shape) {
    return new Stage(pyramid, first, end, shape);
  }

  private static long commonMultiple(long a, long b, long most) {
    long divisor = BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).longValue();
    return a / divisor > most / b ? most : a / divisor * b;
  }

  public Box bounds() {
    return bounds(first);
  }

  public Box bounds(int level) {
    return Box.of(pyramid.levels().get(level).shape());
  }

  public long taskCount() {
    return bounds().cells(task).volume();
  }

  /** Every task's box, in the order of their numbers. */
  public Iterator<Box> tasks() {
    return GridIterators.split(bounds(), Coords.ZEROS, task);
  }

  long taskBytes() {
    return task.volume() * pyramid.info().type().bytes();
  }

  /** How many voxels of the first level one of a level's spans. */
  public Coords factor(int level) {
    return pyramid.levels().get(level).factor().floorDiv(pyramid.levels().get(first).factor());
  }

  /**
   * The shape in which a level is buffered: one chunk, or two along an axis where an odd chunk
   * would cut a reduction's window in half. A reduced tile always lies within one coarser tile.
   */
  public Coords tile(int level) {
    Level geometry = pyramid.levels().get(level);
    if (level + 1 == pyramid.levels().size()) {
      return geometry.chunk();
    }
    Coords step = pyramid.step(level);
    return Coords.of(
        axis -> {
          long side = geometry.chunk().get(axis);
          return side % 2 == 1 && side < geometry.shape().get(axis) ? side * step.get(axis) : side;
        });
  }

  public long tileBytes(int level) {
    return tile(level).volume() * pyramid.info().type().bytes();
  }

  /** What a level's tile covers of the first level. */
  Coords footprint(int level) {
    return tile(level).times(factor(level));
  }

  public boolean hasResidue() {
    return end < pyramid.levels().size();
  }

  /** Residues are stored in pieces, one for each tile of the stage's coarsest level. */
  Coords residuePiece() {
    return tile(end - 1).ceilDiv(pyramid.step(end - 1));
  }

  /** The layout of the next stage's source. Each piece is followed by its CRC-32C. */
  public Layout residueLayout() {
    long pieceBytes = residuePiece().volume() * pyramid.info().type().bytes() + Integer.BYTES;
    return Layout.of(
        residuePiece(), bounds(end).cells(residuePiece()).volume() * pieceBytes, pieceBytes);
  }
}
