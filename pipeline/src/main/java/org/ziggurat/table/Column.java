package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a data frame can hold under one name. */
public sealed interface Column extends Tabular
    permits NumberArray, TextArray, Categorical, NullableColumn {
  @Override
  Column rows(Rows rows);

  @Override
  Column rows(Rows rows, SegmentAllocator memory);

  /** Reads every value as text, with null for one that is missing. */
  List<@Nullable String> toTexts();
}
