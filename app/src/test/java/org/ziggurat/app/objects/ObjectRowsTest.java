package org.ziggurat.app.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Column;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

class ObjectRowsTest {
  private static ObjectRows rowsWith(Column values) {
    long rows = values.rowCount();
    DataFrame obs =
        DataFrame.of(TextArray.of(rows, Long::toString))
            .with("values", values)
            .with("label", NumberArray.ofLongs(ValueType.INT64, row -> 3 * row + 1, rows));
    return ObjectRows.of(AnnData.of(obs, DataFrame.of(TextArray.of(List.of()))));
  }

  @Test
  void sortingKeepsEqualRowsInOrderAndPutsMissingOnesLast() {
    ObjectRows rows = rowsWith(NumberArray.of(new double[] {2, Double.NaN, -1, 2, 0}));
    ColumnValues values = rows.columns().getFirst().read();
    assertThat(rows.sortedBy(values, false)).containsExactly(2, 4, 0, 3, 1);
    assertThat(rows.sortedBy(values, true)).containsExactly(0, 3, 4, 2, 1);
    assertThat(new ColourScale(values, rows).colourOf(1)).isNegative();
  }

  @Test
  void aMillionRowsAreSortedAndFoundByTheirLabels() {
    ObjectRows rows =
        rowsWith(NumberArray.of(LongStream.range(0, 1_000_000).map(row -> -row).toArray()));
    assertThat(rows.sortedBy(rows.columns().getFirst().read(), false)).startsWith(999_999, 999_998);
    assertThat(rows.rowOf(0, 3 * 765_432 + 1)).isEqualTo(765_432);
    assertThat(rows.rowOf(0, 2)).isNegative();
  }

  @Test
  void textsGetAColourEachWithTheCommonestFirst() {
    ObjectRows rows = rowsWith(TextArray.of(List.of("T cell", "B cell", "T cell")));
    ColourScale scale = new ColourScale(rows.columns().getFirst().read(), rows);
    assertThat(scale.bars())
        .containsExactly(
            new ColourScale.Bar("T cell", scale.colourOf(2), 2),
            new ColourScale.Bar("B cell", scale.colourOf(1), 1));
    assertThat(scale.colourOf(1)).isNotEqualTo(scale.colourOf(2));
  }
}
