package org.ziggurat.image;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** The half-open region from {@code min} up to, but not including, {@code max}. */
public record Box(Coords min, Coords max) {
  public Box {
    if (!min.fitsIn(max)) {
      throw new IllegalArgumentException("A box cannot run from " + min + " back to " + max);
    }
  }

  /** The whole of an image of this shape. */
  public static Box of(Coords shape) {
    return new Box(Coords.ZEROS, shape);
  }

  public static Box at(Coords min, Coords shape) {
    return new Box(min, min.plus(shape));
  }

  /** One cell of a grid that starts at zero. */
  public static Box cell(Coords index, Coords cellShape) {
    return at(index.times(cellShape), cellShape);
  }

  public Coords shape() {
    return max.minus(min);
  }

  public long volume() {
    return shape().volume();
  }

  public boolean isEmpty() {
    return volume() == 0;
  }

  public boolean contains(Box other) {
    return min.fitsIn(other.min) && other.max.fitsIn(max);
  }

  /** The part in both boxes, which may be empty. */
  public Box intersect(Box other) {
    Coords start = min.max(other.min);
    return new Box(start, max.min(other.max).max(start));
  }

  public Box translate(Coords offset) {
    return new Box(min.plus(offset), max.plus(offset));
  }

  /** This box with one axis replaced. */
  public Box with(Axis axis, long from, long to) {
    return new Box(min.with(axis, from), max.with(axis, to));
  }

  /**
   * The indices of the cells that this box touches, in a grid that starts at zero. With reduction
   * factors for {@code cellShape}, that is the box's place in the reduced image.
   */
  public Box cells(Coords cellShape) {
    Coords first = min.floorDiv(cellShape);
    return new Box(first, isEmpty() ? first : max.ceilDiv(cellShape));
  }

  /** Every position in the box, with x fastest. */
  public Iterable<Coords> positions() {
    return () -> new Positions(this);
  }

  @Override
  public String toString() {
    return "[" + min + " to " + max + ")";
  }

  private static final class Positions implements Iterator<Coords> {
    private final Coords min;
    private final Coords shape;
    private final long count;
    private long next;

    Positions(Box box) {
      min = box.min;
      shape = box.shape();
      count = shape.volume();
    }

    @Override
    public boolean hasNext() {
      return next < count;
    }

    @Override
    public Coords next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return min.plus(shape.positionOf(next++));
    }
  }
}
