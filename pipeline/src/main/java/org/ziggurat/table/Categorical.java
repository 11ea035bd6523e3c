package org.ziggurat.table;

import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * A column of a few different values.
 *
 * @param codes each row's index among the categories, or -1 where its value is missing
 * @param ordered whether the categories' order has a meaning
 */
public record Categorical(NumberArray codes, Column categories, boolean ordered) implements Column {
  public Categorical {
    if (!codes.type().isInteger() || codes.shape().length != 1) {
      throw new IllegalArgumentException("Its codes are not a column of whole numbers");
    }
  }

  @Override
  public long rowCount() {
    return codes.rowCount();
  }

  @Override
  public Categorical rows(Rows rows) {
    return rows(rows, NumberArray.HEAP);
  }

  @Override
  public Categorical rows(Rows rows, SegmentAllocator memory) {
    return new Categorical(
        codes.rows(rows, memory), categories.rows(Rows.range(0, categories.rowCount())), ordered);
  }

  @Override
  public List<@Nullable String> toTexts() {
    List<@Nullable String> names = categories.toTexts();
    List<@Nullable String> texts = new ArrayList<>();
    for (long code : codes.toLongs()) {
      if (code < -1 || code >= names.size()) {
        throw ZigguratException.damaged(
            "A table", "a column of " + names.size() + " categories has the code " + code);
      }
      texts.add(code < 0 ? null : names.get((int) code));
    }
    return texts;
  }
}
