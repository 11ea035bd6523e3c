package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.stream.Stream;

/**
 * A compressed sparse matrix, as SciPy has it. In CSR, row r has the values {@code data[indptr[r]]}
 * up to {@code data[indptr[r + 1]]}, in the columns that {@code indices} gives. CSC is the same
 * with rows and columns exchanged.
 *
 * <p>Choosing rows of CSR reads only those. Choosing rows of CSC reads all of {@code indices}, a
 * piece at a time.
 */
public record SparseMatrix(
    Order order,
    long rowCount,
    long columnCount,
    NumberArray indptr,
    NumberArray indices,
    NumberArray data)
    implements Matrix {
  /** Whether the values are grouped by row or by column. */
  public enum Order {
    CSR,
    CSC
  }

  public SparseMatrix {
    if (rowCount < 0
        || columnCount < 0
        || indptr.size() != (order == Order.CSR ? rowCount : columnCount) + 1
        || indices.size() != data.size()
        || Stream.of(indptr, indices, data).anyMatch(array -> array.shape().length != 1)) {
      throw new IllegalArgumentException("Its indptr, indices and data do not fit its shape");
    }
    if (!indptr.type().isInteger() || !indices.type().isInteger()) {
      throw new IllegalArgumentException("Its indptr and indices are not whole numbers");
    }
  }

  @Override
  public ValueType type() {
    return data.type();
  }

  /** The same arrays, read with rows and columns exchanged. */
  public SparseMatrix transposed() {
    Order other = order == Order.CSR ? Order.CSC : Order.CSR;
    return new SparseMatrix(other, columnCount, rowCount, indptr, indices, data);
  }

  @Override
  public SparseMatrix rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public SparseMatrix rows(Rows rows, SegmentAllocator memory) {
    return order == Order.CSR
        ? CsrReading.rows(this, rows, memory)
        : CsrReading.columns(transposed(), rows, memory).transposed();
  }

  @Override
  public SparseMatrix columns(Rows columns) {
    return transposed().rows(columns).transposed();
  }

  /** Reads the whole matrix into memory. Values that are stored for one place add up. */
  @Override
  public NumberArray toDense() {
    return order == Order.CSR
        ? CsrReading.dense(this, columnCount, 1, rowCount, columnCount)
        : CsrReading.dense(transposed(), 1, columnCount, rowCount, columnCount);
  }
}
