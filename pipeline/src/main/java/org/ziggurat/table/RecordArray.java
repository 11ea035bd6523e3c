package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;

/**
 * NumPy's structured array, in which Scanpy keeps its rankings of genes.
 *
 * @param fields each a {@link NumberArray} or a {@link TextArray} of rank 1
 */
public record RecordArray(long rowCount, Mapping fields) implements Tabular {
  @Override
  public RecordArray rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public RecordArray rows(Rows rows, SegmentAllocator memory) {
    return new RecordArray(rows.count(), fields.map(field -> ((Column) field).rows(rows, memory)));
  }
}
