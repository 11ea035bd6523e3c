package org.ziggurat.format.chunked;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.json.JsonValue;

/** One number for each dimension of an array, slowest first. */
public final class Dims implements Comparable<Dims> {
  private final long[] values;

  private Dims(long[] values) {
    this.values = values;
  }

  public static Dims of(long... values) {
    return new Dims(values.clone());
  }

  /** Asks for each dimension's number, in order. */
  public static Dims of(int rank, IntToLongFunction value) {
    long[] values = new long[rank];
    for (int d = 0; d < rank; d++) {
      values[d] = value.applyAsLong(d);
    }
    return new Dims(values);
  }

  /** A JSON list of whole numbers. */
  public static Dims parse(JsonValue list) {
    if (!list.isPresent()) {
      throw list.isNot("a list");
    }
    return new Dims(list.items().stream().mapToLong(JsonValue::asLong).toArray());
  }

  public int rank() {
    return values.length;
  }

  public long get(int dimension) {
    return values[dimension];
  }

  public LongStream stream() {
    return Arrays.stream(values);
  }

  public Dims combine(Dims other, LongBinaryOperator operator) {
    return of(rank(), d -> operator.applyAsLong(values[d], other.values[d]));
  }

  public Dims plus(Dims other) {
    return combine(other, Long::sum);
  }

  public Dims minus(Dims other) {
    return combine(other, (a, b) -> a - b);
  }

  public Dims times(Dims other) {
    return combine(other, (a, b) -> a * b);
  }

  public Dims ceilDiv(Dims other) {
    return combine(other, Math::ceilDiv);
  }

  public Dims reversed() {
    return of(rank(), d -> values[rank() - 1 - d]);
  }

  /** These numbers from the given dimensions, in the given order. */
  public Dims select(Dims dimensions) {
    return of(dimensions.rank(), d -> values[(int) dimensions.get(d)]);
  }

  /** Whether the ranks agree and no number exceeds the other's. */
  public boolean fitsIn(Dims other) {
    return rank() == other.rank() && combine(other, Math::min).equals(this);
  }

  /** The product of positive numbers, which stops at {@link Long#MAX_VALUE}. */
  public long volume() {
    long product = 1;
    for (long value : values) {
      product = value > 0 && product > Long.MAX_VALUE / value ? Long.MAX_VALUE : product * value;
    }
    return product;
  }

  public long dot(Dims other) {
    long sum = 0;
    for (int d = 0; d < values.length; d++) {
      sum += values[d] * other.values[d];
    }
    return sum;
  }

  /** The steps through a dense array of this shape, whose last dimension steps by {@code unit}. */
  public Dims strides(long unit) {
    long[] strides = new long[rank()];
    long stride = unit;
    for (int d = rank() - 1; d >= 0; d--) {
      strides[d] = stride;
      stride *= values[d];
    }
    return new Dims(strides);
  }

  /** The position that comes at an index in an array of this shape. */
  public Dims positionOf(long index) {
    long[] position = new long[rank()];
    long rest = index;
    for (int d = rank() - 1; d >= 0; d--) {
      position[d] = rest % values[d];
      rest /= values[d];
    }
    return new Dims(position);
  }

  /** The indices of the cells of this shape that a box touches. {@code max} lies past the box. */
  public Stream<Dims> cellsBetween(Dims min, Dims max) {
    Dims first = min.combine(this, Math::floorDiv);
    Dims count = max.ceilDiv(this).minus(first);
    return LongStream.range(0, count.volume()).mapToObj(i -> first.plus(count.positionOf(i)));
  }

  public String join(String separator) {
    StringJoiner text = new StringJoiner(separator);
    for (long value : values) {
      text.add(Long.toString(value));
    }
    return text.toString();
  }

  /** The order of positions in an array, with the last dimension fastest. */
  @Override
  public int compareTo(Dims other) {
    return Arrays.compare(values, other.values);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Dims dims && Arrays.equals(values, dims.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return join(",");
  }
}
