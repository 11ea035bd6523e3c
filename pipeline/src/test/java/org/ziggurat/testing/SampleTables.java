package org.ziggurat.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ziggurat.Tables;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.NullableColumn;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.SparseMatrix;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/** Small AnnData tables whose every value follows from its place. */
public final class SampleTables {
  public static final int COLUMNS = 5;

  private SampleTables() {}

  /** The value of {@code X} and of each layer. Two columns of each row are not 0. */
  public static double value(long row, long column) {
    return column == row % 2 || column == 2 + row % 3 ? row * 10 + column + 1 : 0;
  }

  /** A dense {@code X}, the same as the layers {@code csr} and {@code csc}, and a nested uns. */
  public static AnnData cells(int rows) {
    DataFrame obs =
        DataFrame.of(TextArray.of(rows, row -> "cell µ" + row))
            .with(
                "kind",
                new Categorical(
                    NumberArray.ofLongs(ValueType.INT8, row -> row % 3 - 1, rows),
                    TextArray.of(List.of("T", "B")),
                    true))
            .with(
                "count",
                new NullableColumn(
                    NumberArray.ofLongs(ValueType.INT64, row -> row, rows),
                    NumberArray.ofLongs(ValueType.BOOL, row -> row % 2, rows)));
    SparseMatrix csr =
        new SparseMatrix(
            SparseMatrix.Order.CSR,
            rows,
            COLUMNS,
            NumberArray.ofLongs(ValueType.INT32, row -> 2 * row, rows + 1),
            NumberArray.ofLongs(ValueType.INT32, SampleTables::column, 2L * rows),
            NumberArray.ofDoubles(ValueType.FLOAT32, i -> value(i / 2, column(i)), 2L * rows));
    // Each column stores all its rows, zeros too.
    long all = (long) rows * COLUMNS;
    SparseMatrix csc =
        new SparseMatrix(
            SparseMatrix.Order.CSC,
            rows,
            COLUMNS,
            NumberArray.ofLongs(ValueType.INT32, column -> column * rows, COLUMNS + 1),
            NumberArray.ofLongs(ValueType.INT32, i -> i % rows, all),
            NumberArray.ofDoubles(ValueType.FLOAT64, i -> value(i % rows, i / rows), all));
    return AnnData.of(obs, DataFrame.of(TextArray.of(COLUMNS, column -> "gene " + column)))
        .withX(
            NumberArray.ofDoubles(
                ValueType.FLOAT32, i -> value(i / COLUMNS, i % COLUMNS), rows, COLUMNS))
        .withLayer("csr", csr)
        .withLayer("csc", csc)
        .withUns("deep", Mapping.of(Map.of("er", Mapping.EMPTY.with("by", TextArray.scalar("é")))));
  }

  public static Path write(AnnData table, Path path, TableContainer container, String... options) {
    Tables.write(table, path.toString(), container, Outputs.settings(options));
    return path;
  }

  private static long column(long stored) {
    long row = stored / 2;
    return stored % 2 == 0 ? row % 2 : 2 + row % 3;
  }
}
