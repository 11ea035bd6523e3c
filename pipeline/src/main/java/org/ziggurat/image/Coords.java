package org.ziggurat.image;

import java.io.Serializable;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One number for each axis: a position, a shape or a set of factors. Arithmetic is per axis. */
public record Coords(long t, long c, long z, long y, long x) implements Serializable {
  public static final Coords ZEROS = new Coords(0, 0, 0, 0, 0);
  public static final Coords ONES = new Coords(1, 1, 1, 1, 1);

  /** The shape of one channel at one time point. */
  public static Coords zyx(long z, long y, long x) {
    return new Coords(1, 1, z, y, x);
  }

  public static Coords of(ToLongFunction<Axis> value) {
    return new Coords(
        value.applyAsLong(Axis.T),
        value.applyAsLong(Axis.C),
        value.applyAsLong(Axis.Z),
        value.applyAsLong(Axis.Y),
        value.applyAsLong(Axis.X));
  }

  public long get(Axis axis) {
    return switch (axis) {
      case T -> t;
      case C -> c;
      case Z -> z;
      case Y -> y;
      case X -> x;
    };
  }

  public Coords with(Axis axis, long value) {
    return of(each -> each == axis ? value : get(each));
  }

  public Coords plus(Coords o) {
    return new Coords(t + o.t, c + o.c, z + o.z, y + o.y, x + o.x);
  }

  public Coords minus(Coords o) {
    return new Coords(t - o.t, c - o.c, z - o.z, y - o.y, x - o.x);
  }

  public Coords times(Coords o) {
    return new Coords(t * o.t, c * o.c, z * o.z, y * o.y, x * o.x);
  }

  public Coords floorDiv(Coords o) {
    return combine(o, Math::floorDiv);
  }

  public Coords ceilDiv(Coords o) {
    return combine(o, Math::ceilDiv);
  }

  public Coords min(Coords o) {
    return combine(o, Math::min);
  }

  public Coords max(Coords o) {
    return combine(o, Math::max);
  }

  public Coords combine(Coords o, LongBinaryOperator operator) {
    return new Coords(
        operator.applyAsLong(t, o.t),
        operator.applyAsLong(c, o.c),
        operator.applyAsLong(z, o.z),
        operator.applyAsLong(y, o.y),
        operator.applyAsLong(x, o.x));
  }

  /** Whether no axis exceeds the other's. */
  public boolean fitsIn(Coords o) {
    return t <= o.t && c <= o.c && z <= o.z && y <= o.y && x <= o.x;
  }

  /**
   * The product of all five.
   *
   * @throws ArithmeticException if it overflows
   */
  public long volume() {
    return Math.multiplyExact(
        Math.multiplyExact(Math.multiplyExact(t, c), Math.multiplyExact(z, y)), x);
  }

  /** Where a position falls among this shape's, counting with x fastest. */
  public long indexOf(Coords position) {
    return (((position.t * c + position.c) * z + position.z) * y + position.y) * x + position.x;
  }

  /** The inverse of {@link #indexOf}. */
  public Coords positionOf(long index) {
    long row = index / x;
    long plane = row / y;
    long stack = plane / z;
    return new Coords(stack / c, stack % c, plane % z, row % y, index % x);
  }

  public List<Long> toList() {
    return List.of(t, c, z, y, x);
  }

  // Written out because a record's own equals and hashCode take tens of milliseconds to link at
  // start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Coords o && t == o.t && c == o.c && z == o.z && y == o.y && x == o.x;
  }

  @Override
  public int hashCode() {
    return Long.hashCode((((t * 8191 + c) * 8191 + z) * 8191 + y) * 8191 + x);
  }

  @Override
  public String toString() {
    return t + "," + c + "," + z + "," + y + "," + x;
  }
}
