package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Integers, booleans or strings, of which some are missing. A float that is missing is just NaN.
 *
 * @param missing true at each row whose value means nothing
 */
public record NullableColumn(Column values, NumberArray missing) implements Column {
  public NullableColumn {
    if (!(values instanceof TextArray
        || (values instanceof NumberArray numbers && !numbers.type().isFloat()))) {
      throw new IllegalArgumentException("Its values are not integers, booleans or strings");
    }
    if (missing.type() != ValueType.BOOL || missing.size() != values.rowCount()) {
      throw new IllegalArgumentException("Its mask is not one boolean for each value");
    }
  }

  @Override
  public long rowCount() {
    return values.rowCount();
  }

  @Override
  public NullableColumn rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public NullableColumn rows(Rows rows, SegmentAllocator memory) {
    return new NullableColumn(values.rows(rows, memory), missing.rows(rows, memory));
  }

  @Override
  public List<@Nullable String> toTexts() {
    List<@Nullable String> texts = new ArrayList<>(values.toTexts());
    long[] isMissing = missing.toLongs();
    for (int row = 0; row < isMissing.length; row++) {
      if (isMissing[row] != 0) {
        texts.set(row, null);
      }
    }
    return texts;
  }
}
