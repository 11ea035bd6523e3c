package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Strings in an array of any rank. Rank 0 is a single string, and rank 1 a column. */
public final class TextArray implements Column {
  private static final long WINDOW_ROWS = 4096;

  /** Gives whole rows, to any number of threads. */
  public interface RowReader {
    /** The strings of these rows, with the last dimension fastest. */
    List<String> read(long first, int count);
  }

  private final long[] shape;
  private final long blockRows;
  private final RowReader reader;

  private TextArray(long[] shape, long blockRows, RowReader reader) {
    this.shape = shape.clone();
    this.blockRows = Math.clamp(blockRows, 1, Math.max(1, rowCount()));
    this.reader = reader;
  }

  /** An array that is read on demand, and of which no fewer than {@code blockRows} are decoded. */
  public static TextArray ofRows(long[] shape, long blockRows, RowReader reader) {
    return new TextArray(shape, blockRows, reader);
  }

  /** A column whose strings are computed from their row whenever they are read. */
  public static TextArray of(long rowCount, LongFunction<String> text) {
    return new TextArray(
        new long[] {rowCount},
        1,
        (first, count) -> LongStream.range(first, first + count).mapToObj(text).toList());
  }

  public static TextArray of(List<String> texts) {
    return inMemory(List.copyOf(texts), texts.size());
  }

  public static TextArray scalar(String text) {
    return inMemory(List.of(text));
  }

  private static TextArray inMemory(List<String> texts, long... shape) {
    int width = width(shape);
    return new TextArray(
        shape,
        1,
        (first, count) -> texts.subList((int) first * width, (int) (first + count) * width));
  }

  public long[] shape() {
    return shape.clone();
  }

  /** The fewest rows that can be read without decoding more. */
  public long blockRows() {
    return blockRows;
  }

  @Override
  public long rowCount() {
    return shape.length > 0 ? shape[0] : 1;
  }

  /** Reads the strings of a range of rows. */
  public List<String> read(long first, int count) {
    Objects.checkFromIndexSize(first, count, rowCount());
    return count == 0 || width(shape) == 0 ? List.of() : reader.read(first, count);
  }

  @Override
  public TextArray rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public TextArray rows(Rows rows, SegmentAllocator memory) {
    Runs runs = rows.runs(rowCount());
    int width = width(shape);
    String[] texts = new String[Math.toIntExact(runs.rowCount() * width)];
    for (Runs.Window window : runs.windows(blockRows * Math.max(1, WINDOW_ROWS / blockRows))) {
      List<String> read = read(window.first(), Math.toIntExact(window.span()));
      window.forEach(
          (start, length, target) -> {
            for (int i = 0; i < length * width; i++) {
              texts[(int) target * width + i] =
                  read.get((int) (start - window.first()) * width + i);
            }
          });
    }
    long[] newShape = Arrays.copyOf(shape, Math.max(1, shape.length));
    newShape[0] = runs.rowCount();
    return inMemory(Collections.unmodifiableList(Arrays.asList(texts)), newShape);
  }

  /** Reads all the strings. */
  public List<String> toList() {
    return rows(Rows.range(0, rowCount())).read(0, Math.toIntExact(rowCount()));
  }

  @Override
  public List<@Nullable String> toTexts() {
    return Collections.<@Nullable String>unmodifiableList(toList());
  }

  private static int width(long[] shape) {
    return Math.toIntExact(Arrays.stream(shape).skip(1).reduce(1, Math::multiplyExact));
  }
}
