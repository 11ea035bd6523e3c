package org.ziggurat.table;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;

/** Reads parts of a CSR matrix. */
final class CsrReading {
  private static final long SCANNED_AT_ONCE = 1 << 18;

  private CsrReading() {}

  static SparseMatrix rows(SparseMatrix csr, Rows rows, SegmentAllocator memory) {
    Runs chosen = rows.runs(csr.rowCount());
    Runs bounds = new Runs(); // A run of rows has one more bound than it has rows.
    chosen.forEach((start, length, _) -> bounds.add(start, length + 1));
    long[] offsets = csr.indptr().rows(bounds, NumberArray.HEAP).toLongs();
    long[] indptr = new long[Math.toIntExact(chosen.rowCount() + 1)];
    long stored = csr.data().size();
    Runs values = new Runs();
    int[] next = {0};
    chosen.forEach(
        (_, length, target) -> {
          int first = next[0];
          long shift = values.rowCount() - offsets[first];
          for (int row = 1; row <= length; row++) {
            requireRange(offsets[first + row - 1], offsets[first + row], stored);
            indptr[(int) target + row] = offsets[first + row] + shift;
          }
          values.add(offsets[first], offsets[first + (int) length] - offsets[first]);
          next[0] += (int) length + 1;
        });
    return new SparseMatrix(
        SparseMatrix.Order.CSR,
        chosen.rowCount(),
        csr.columnCount(),
        narrowed(indptr, csr.indptr().type()),
        csr.indices().rows(values, memory),
        csr.data().rows(values, memory));
  }

  static SparseMatrix columns(SparseMatrix csr, Rows columns, SegmentAllocator memory) {
    // For each column, the first place in the result that shows it, counted from 1; and for each
    // place, the next that shows the same column.
    int[] firstPlace = new int[Math.toIntExact(csr.columnCount())];
    int[] nextPlace = new int[Math.toIntExact(columns.runs(csr.columnCount()).rowCount() + 1)];
    for (int place = nextPlace.length - 1; place > 0; place--) {
      int column = (int) columns.get(place - 1L);
      nextPlace[place] = firstPlace[column];
      firstPlace[column] = place;
    }
    long[] indptr = new long[Math.toIntExact(csr.rowCount() + 1)];
    IntStream.Builder indices = IntStream.builder();
    Runs values = new Runs();
    scan(
        csr,
        (row, column, index) -> {
          for (int place = firstPlace[(int) column]; place > 0; place = nextPlace[place]) {
            indices.add(place - 1);
            values.add(index, 1);
            indptr[row + 1]++;
          }
        });
    Arrays.parallelPrefix(indptr, Long::sum);
    return new SparseMatrix(
        SparseMatrix.Order.CSR,
        csr.rowCount(),
        columns.count(),
        narrowed(indptr, ValueType.INT32),
        NumberArray.of(indices.build().toArray()),
        csr.data().rows(values, memory));
  }

  /** The strides are those of the matrix's rows and columns in a result of the given shape. */
  static NumberArray dense(SparseMatrix csr, long rowStride, long columnStride, long... shape) {
    ValueType type = csr.type();
    MemorySegment dense = NumberArray.HEAP.allocate(NumberArray.bytes(type, shape));
    MemorySegment data = csr.data().values();
    scan(
        csr,
        (row, column, index) -> {
          long at = row * rowStride + column * columnStride;
          if (type.isFloat()) {
            type.setDouble(dense, at, type.getDouble(dense, at) + type.getDouble(data, index));
          } else {
            type.setLong(dense, at, type.getLong(dense, at) + type.getLong(data, index));
          }
        });
    return NumberArray.of(type, dense, shape);
  }

  private interface Entry {
    void accept(int row, long column, long index);
  }

  private static void scan(SparseMatrix csr, Entry action) {
    long[] indptr = csr.indptr().toLongs();
    NumberArray indices = csr.indices();
    long stored = indices.size();
    long block = indices.block()[0];
    long piece = Math.min(indices.size(), block * Math.max(1, SCANNED_AT_ONCE / block));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = arena.allocate(piece * indices.type().bytes(), 64);
      long first = 0;
      long end = 0;
      for (int row = 0; row < csr.rowCount(); row++) {
        requireRange(indptr[row], indptr[row + 1], stored);
        for (long index = indptr[row]; index < indptr[row + 1]; index++) {
          if (index >= end) {
            first = index - index % piece;
            end = Math.min(indices.size(), first + piece);
            indices.read(new long[] {first}, new long[] {end - first}, buffer);
          }
          long column = indices.type().getLong(buffer, index - first);
          if (column < 0 || column >= csr.columnCount()) {
            throw damaged("has the index " + column + ", which lies outside it");
          }
          action.accept(row, column, index);
        }
      }
    }
  }

  private static void requireRange(long start, long end, long stored) {
    if (start < 0 || end < start || end > stored) {
      throw damaged("has an indptr that goes from " + start + " to " + end);
    }
  }

  private static ZigguratException damaged(String what) {
    return ZigguratException.damaged("A table", "a sparse matrix " + what);
  }

  /** SciPy wants {@code indptr} in the type of {@code indices}, where it fits. */
  private static NumberArray narrowed(long[] indptr, ValueType wanted) {
    if (wanted.bytes() == Long.BYTES || indptr[indptr.length - 1] > Integer.MAX_VALUE) {
      return NumberArray.of(indptr);
    }
    int[] narrow = new int[indptr.length];
    for (int row = 0; row < narrow.length; row++) {
      narrow[row] = (int) indptr[row];
    }
    return NumberArray.of(narrow);
  }
}
