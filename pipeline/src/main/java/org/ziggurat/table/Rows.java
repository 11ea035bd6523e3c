package org.ziggurat.table;

import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** A choice of rows, counted from 0, in the order in which they are wanted. */
public final class Rows {
  private static final long ANY_LENGTH = -1;

  private final long count;
  private final LongUnaryOperator rows;
  private final boolean isRange;
  private final long maskLength;

  private Rows(long count, LongUnaryOperator rows, boolean isRange, long maskLength) {
    this.count = count;
    this.rows = rows;
    this.isRange = isRange;
    this.maskLength = maskLength;
  }

  /** From {@code start} up to, but without, {@code stop}. */
  public static Rows range(long start, long stop) {
    return stride(start, stop, 1);
  }

  /**
   * As Python's {@code range(start, stop, step)}. Of n rows, NumPy's {@code ::-2} is {@code
   * stride(n - 1, -1, -2)}.
   */
  public static Rows stride(long start, long stop, long step) {
    if (step == 0) {
      throw new IllegalArgumentException("A stride cannot be 0");
    }
    long count = Math.max(0, Math.ceilDiv(Math.subtractExact(stop, start), step));
    return new Rows(count, index -> start + index * step, step == 1, ANY_LENGTH);
  }

  /** These rows, which may repeat. */
  public static Rows list(long... rows) {
    long[] copy = rows.clone();
    return new Rows(copy.length, index -> copy[(int) index], false, ANY_LENGTH);
  }

  /** The rows at which a mask is true. It must have one value for each row. */
  public static Rows mask(boolean... mask) {
    int[] kept = IntStream.range(0, mask.length).filter(row -> mask[row]).toArray();
    return new Rows(kept.length, index -> kept[(int) index], false, mask.length);
  }

  public long count() {
    return count;
  }

  /** The row that comes at an index of this choice. */
  public long get(long index) {
    return rows.applyAsLong(Objects.checkIndex(index, count));
  }

  /** The same rows, of an element that has so many. */
  Runs runs(long rowCount) {
    if (maskLength != ANY_LENGTH && maskLength != rowCount) {
      throw new IndexOutOfBoundsException(
          "A mask of " + maskLength + " values does not fit " + rowCount + " rows");
    }
    Runs runs = new Runs();
    if (isRange && count > 0) {
      runs.add(Objects.checkFromIndexSize(get(0), count, rowCount), count);
    }
    for (long index = 0; !isRange && index < count; index++) {
      runs.add(Objects.checkIndex(get(index), rowCount), 1);
    }
    return runs;
  }
}
