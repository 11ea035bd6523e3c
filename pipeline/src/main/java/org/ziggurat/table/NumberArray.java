package org.ziggurat.table;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * Numbers or booleans of any rank, with the last dimension fastest. Rank 0 is a single value, rank
 * 1 a column, and rank 2 a dense matrix. The factories that take Java's arrays do not copy them.
 */
public final class NumberArray implements Column, Matrix {
  private static final long MOST_BYTES_IN_MEMORY = (Integer.MAX_VALUE - 8L) * Long.BYTES;

  /** Memory that the garbage collector frees. */
  static final SegmentAllocator HEAP = NumberArray::onHeap;

  /** Gives the values of a box, to any number of threads. */
  public interface BoxReader {
    /** Fills {@code into}, which has exactly the box's size. */
    void read(long[] min, long[] size, MemorySegment into);
  }

  /** Gives values by their index in the whole array, to any number of threads. */
  public interface FlatReader {
    /** Fills {@code into} with the values from an index on. */
    void read(long first, MemorySegment into);
  }

  private final ValueType type;
  private final long[] shape;
  private final long[] block;
  private final BoxReader reader;

  /** Null unless the values are in memory. */
  private final @Nullable MemorySegment loaded;

  private NumberArray(
      ValueType type,
      long[] shape,
      long[] block,
      BoxReader reader,
      @Nullable MemorySegment loaded) {
    if (block.length != shape.length || Arrays.stream(shape).anyMatch(size -> size < 0)) {
      throw new IllegalArgumentException("No array has the shape " + Arrays.toString(shape));
    }
    this.type = type;
    this.shape = shape.clone();
    this.block = new long[shape.length];
    Arrays.setAll(this.block, d -> Math.clamp(block[d], 1, Math.max(1, shape[d])));
    this.reader = reader;
    this.loaded = loaded;
  }

  /** An array that is read box by box, and of which no less than a {@code block} is decoded. */
  public static NumberArray ofBoxes(ValueType type, long[] shape, long[] block, BoxReader reader) {
    return new NumberArray(type, shape, block, reader, null);
  }

  /** An array that is read run by run. */
  public static NumberArray ofRuns(ValueType type, FlatReader reader, long... shape) {
    return ofBoxes(type, shape, new long[shape.length], new FlatBoxes(type, shape, reader));
  }

  /** An array whose values are computed from their index in it whenever they are read. */
  public static NumberArray ofLongs(ValueType type, LongUnaryOperator value, long... shape) {
    FlatReader reader =
        (first, into) -> {
          for (long i = 0, count = into.byteSize() / type.bytes(); i < count; i++) {
            type.setLong(into, i, value.applyAsLong(first + i));
          }
        };
    return ofRuns(type, reader, shape);
  }

  /** As {@link #ofLongs}, for fractions. */
  public static NumberArray ofDoubles(ValueType type, LongToDoubleFunction value, long... shape) {
    FlatReader reader =
        (first, into) -> {
          for (long i = 0, count = into.byteSize() / type.bytes(); i < count; i++) {
            type.setDouble(into, i, value.applyAsDouble(first + i));
          }
        };
    return ofRuns(type, reader, shape);
  }

  /** A view of values in memory. */
  public static NumberArray of(ValueType type, MemorySegment values, long... shape) {
    if (values.byteSize() != bytes(type, shape)) {
      throw new IllegalArgumentException(
          values.byteSize() + " bytes are not " + Arrays.toString(shape) + " of " + type);
    }
    FlatReader reader =
        (first, into) -> MemorySegment.copy(values, first * type.bytes(), into, 0, into.byteSize());
    return new NumberArray(
        type, shape, new long[shape.length], new FlatBoxes(type, shape, reader), values);
  }

  public static NumberArray of(double[] values) {
    return of(ValueType.FLOAT64, MemorySegment.ofArray(values), values.length);
  }

  public static NumberArray of(float[] values) {
    return of(ValueType.FLOAT32, MemorySegment.ofArray(values), values.length);
  }

  public static NumberArray of(long[] values) {
    return of(ValueType.INT64, MemorySegment.ofArray(values), values.length);
  }

  public static NumberArray of(int[] values) {
    return of(ValueType.INT32, MemorySegment.ofArray(values), values.length);
  }

  public static NumberArray of(boolean[] values) {
    return ofLongs(ValueType.BOOL, index -> values[(int) index] ? 1 : 0, values.length);
  }

  public static NumberArray scalar(long value) {
    return ofLongs(ValueType.INT64, _ -> value);
  }

  public static NumberArray scalar(double value) {
    return ofDoubles(ValueType.FLOAT64, _ -> value);
  }

  public static NumberArray scalar(boolean value) {
    return ofLongs(ValueType.BOOL, _ -> value ? 1 : 0);
  }

  @Override
  public ValueType type() {
    return type;
  }

  public long[] shape() {
    return shape.clone();
  }

  /** The shape of the least that can be read without decoding more. */
  public long[] block() {
    return block.clone();
  }

  /** The number of values. */
  public long size() {
    return bytes(type, shape) / type.bytes();
  }

  @Override
  public long rowCount() {
    return shape.length > 0 ? shape[0] : 1;
  }

  @Override
  public long columnCount() {
    return shape.length > 1 ? shape[1] : 1;
  }

  /** Reads a box into the start of the caller's own memory. */
  public void read(long[] min, long[] size, MemorySegment into) {
    for (int d = 0; d < shape.length; d++) {
      Objects.checkFromIndexSize(min[d], size[d], shape[d]);
    }
    long bytes = bytes(type, size);
    if (bytes > 0) {
      reader.read(min, size, into.asSlice(0, bytes));
    }
  }

  @Override
  public NumberArray rows(Rows rows) {
    return rows(rows, HEAP);
  }

  @Override
  public NumberArray rows(Rows rows, SegmentAllocator memory) {
    return rows(rows.runs(rowCount()), memory);
  }

  NumberArray rows(Runs rows, SegmentAllocator memory) {
    return Gather.read(
        shape.length == 0 ? reshaped(1) : this, rows, Runs.of(0, columnCount()), memory);
  }

  @Override
  public NumberArray columns(Rows columns) {
    return Gather.read(
        shape.length < 2 ? reshaped(rowCount(), 1) : this,
        Runs.of(0, rowCount()),
        columns.runs(columnCount()),
        HEAP);
  }

  @Override
  public NumberArray toDense() {
    return this;
  }

  /** The same values in memory, in another shape. */
  public NumberArray reshaped(long... newShape) {
    return of(type, values(), newShape);
  }

  /** All the values in memory, which reads them unless they are there. */
  public MemorySegment values() {
    if (loaded != null) {
      return loaded.asReadOnly();
    }
    if (shape.length > 0) {
      return rows(Runs.of(0, shape[0]), HEAP).values();
    }
    MemorySegment value = HEAP.allocate(bytes(type, shape));
    read(shape, shape, value);
    return value;
  }

  /** Reads all the values; 64-bit integers are rounded. */
  public double[] toDoubles() {
    MemorySegment values = values();
    double[] doubles = new double[Math.toIntExact(size())];
    Arrays.setAll(doubles, index -> type.getDouble(values, index));
    return doubles;
  }

  /** Reads all the values, as {@link ValueType#getLong} gives them. */
  public long[] toLongs() {
    return type.toLongs(values());
  }

  @Override
  public List<@Nullable String> toTexts() {
    MemorySegment values = values();
    List<@Nullable String> texts = new ArrayList<>();
    for (long index = 0, count = size(); index < count; index++) {
      texts.add(type.getText(values, index));
    }
    return texts;
  }

  private static MemorySegment onHeap(long bytes, long alignment) {
    if (bytes > Math.min(MOST_BYTES_IN_MEMORY, Runtime.getRuntime().maxMemory())) {
      throw new ZigguratException(
          "An array of " + bytes + " bytes does not fit in memory; read fewer rows at a time.");
    }
    return MemorySegment.ofArray(new long[(int) Math.ceilDiv(bytes, Long.BYTES)]).asSlice(0, bytes);
  }

  static long bytes(ValueType type, long[] shape) {
    long bytes = type.bytes();
    for (long size : shape) {
      bytes = Math.multiplyExact(bytes, size);
    }
    return bytes;
  }
}
