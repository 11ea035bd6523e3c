package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.List;

/**
 * Named columns of one length, with an index that names the rows.
 *
 * @param indexName {@link #UNNAMED} if the index has none
 * @param columns each a {@link Column}
 */
public record DataFrame(String indexName, Column index, Mapping columns) implements Tabular {
  public static final String UNNAMED = "_index";

  /** A data frame with no columns yet. */
  public static DataFrame of(Column index) {
    return new DataFrame(UNNAMED, index, Mapping.EMPTY);
  }

  /** This data frame with one more column, or with another under a name that it has. */
  public DataFrame with(String name, Column column) {
    if (column.rowCount() != rowCount() || name.equals(indexName)) {
      throw new IllegalArgumentException(
          "The column " + name + " needs " + rowCount() + " rows, and another name than the index");
    }
    return new DataFrame(indexName, index, columns.with(name, column));
  }

  public List<String> names() {
    return columns.names();
  }

  /**
   * The column of a name.
   *
   * @throws java.util.NoSuchElementException if there is none
   */
  public Column column(String name) {
    return columns.get(name, Column.class);
  }

  @Override
  public long rowCount() {
    return index.rowCount();
  }

  @Override
  public DataFrame rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public DataFrame rows(Rows rows, SegmentAllocator memory) {
    return new DataFrame(
        indexName,
        index.rows(rows, memory),
        columns.map(column -> ((Column) column).rows(rows, memory)));
  }
}
