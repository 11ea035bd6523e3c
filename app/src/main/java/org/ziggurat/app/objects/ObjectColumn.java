package org.ziggurat.app.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Column;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Matrix;
import org.ziggurat.table.Rows;

/** A column that can be shown: one of a table's {@code obs}, or one of a matrix's. */
public final class ObjectColumn {
  private final String name;
  private final Supplier<Column> reader;

  private ObjectColumn(String name, Supplier<Column> reader) {
    this.name = name;
    this.reader = reader;
  }

  /** The sizes and the main matrix come first, since they are what is most often looked at. */
  static List<ObjectColumn> allOf(AnnData table) {
    List<ObjectColumn> columns = new ArrayList<>();
    List<ObjectColumn> boxes = new ArrayList<>();
    DataFrame obs = table.obs();
    for (String name : obs.names()) {
      (name.startsWith("bbox_") ? boxes : columns)
          .add(new ObjectColumn(name, () -> obs.column(name)));
    }
    List<@Nullable String> variables = table.var().index().toTexts();
    // Only a measured table is known to hold means.
    String main = table.layers().has("std") && !boxes.isEmpty() ? " mean" : "";
    table.x().ifPresent(x -> addMatrix(x, variables, main, columns));
    for (String name : table.layers().names()) {
      if (table.layers().get(name) instanceof Matrix layer) {
        addMatrix(layer, variables, " " + name, columns);
      }
    }
    if (table.obsm().has("spatial") && table.obsm().get("spatial") instanceof Matrix centres) {
      List<@Nullable String> axes = new ArrayList<>(List.of("x", "y", "z"));
      addMatrix(centres, axes.subList(0, (int) Math.min(3, centres.columnCount())), "", columns);
    }
    columns.addAll(boxes);
    return columns;
  }

  private static void addMatrix(
      Matrix matrix, List<@Nullable String> names, String ending, List<ObjectColumn> columns) {
    for (int index = 0; index < names.size(); index++) {
      Rows column = Rows.list(index);
      columns.add(
          new ObjectColumn(names.get(index) + ending, () -> matrix.columns(column).toDense()));
    }
  }

  /** Reads the whole column, which may take seconds. */
  public ColumnValues read() {
    return ColumnValues.of(reader.get());
  }

  @Override
  public String toString() {
    return name;
  }
}
