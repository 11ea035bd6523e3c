package org.ziggurat.table;

/** An element with rows. */
public sealed interface Tabular extends Element permits Column, Matrix, DataFrame, RecordArray {
  long rowCount();

  /**
   * Reads some rows into memory, where they outlive their file.
   *
   * @throws IndexOutOfBoundsException if a row does not exist
   */
  Tabular rows(Rows rows);
}
