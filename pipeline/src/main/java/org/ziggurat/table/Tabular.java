package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;

/** An element with rows. */
public sealed interface Tabular extends Element permits Column, Matrix, DataFrame, RecordArray {
  long rowCount();

  /**
   * Reads some rows onto the heap, where they outlive their file.
   *
   * @throws IndexOutOfBoundsException if a row does not exist
   */
  Tabular rows(Rows rows);

  /**
   * As {@link #rows(Rows)}, with the numbers in the caller's own memory. An {@link
   * java.lang.foreign.Arena} saves a copy and frees them at once when it is closed, and a shared
   * one lets several threads read.
   */
  Tabular rows(Rows rows, SegmentAllocator memory);
}
