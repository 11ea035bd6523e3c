package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;

/** A dense or a sparse matrix. */
public sealed interface Matrix extends Tabular permits NumberArray, SparseMatrix {
  ValueType type();

  long columnCount();

  @Override
  Matrix rows(Rows rows);

  @Override
  Matrix rows(Rows rows, SegmentAllocator memory);

  /** Reads some columns into memory. They are chosen as rows are. */
  Matrix columns(Rows columns);

  /** This matrix with its zeros spelled out. */
  NumberArray toDense();

  /** Reads one column into memory, as an array of rank 1. */
  default NumberArray column(long index) {
    return columns(Rows.list(index)).toDense().reshaped(rowCount());
  }
}
