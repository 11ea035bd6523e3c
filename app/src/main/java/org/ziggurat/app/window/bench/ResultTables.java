package org.ziggurat.app.window.bench;

import java.util.Locale;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.ziggurat.bench.AffineTiming;
import org.ziggurat.bench.Measurement;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.viewer.Controls;

/** The benchmarks' results, as they arrive. */
final class ResultTables {
  private ResultTables() {}

  static Node ofDisk(ObservableList<Measurement> rows) {
    TableView<Measurement> table = table("disk-table", "Formats and codecs", rows);
    addWords(table, "Format", Measurement::format, 135);
    addWords(table, "Codec", Measurement::compression, 105);
    addNumbers(table, "Write MB/s", row -> Math.round(row.writeRate())).setMinWidth(105);
    addNumbers(table, "Read MB/s", row -> Math.round(row.readRate())).setMinWidth(100);
    addNumbers(table, "Size", row -> ByteSize.describe(row.bytes()));
    addNumbers(table, "Memory", row -> ByteSize.describe(row.peakMemoryBytes()));
    return table;
  }

  static Node ofAffine(ObservableList<AffineTiming> rows) {
    TableView<AffineTiming> table = table("affine-table", "Interpolations and devices", rows);
    addWords(table, "Device", AffineTiming::device, 270);
    addWords(table, "Interpolation", AffineTiming::interpolation, 115);
    addNumbers(table, "Kernel, ms", row -> tenths(row.kernelMillis()));
    addNumbers(table, "With transfers, ms", row -> tenths(row.totalMillis())).setMinWidth(155);
    return table;
  }

  private static String tenths(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  private static <T> TableView<T> table(String id, String name, ObservableList<T> rows) {
    TableView<T> table = Controls.named(id, name, Controls.styled(new TableView<>(rows), "dense"));
    HBox.setHgrow(table, Priority.SOMETIMES);
    table.setPlaceholder(new Label("No results yet"));
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    return table;
  }

  private static <T> void addWords(
      TableView<T> table, String title, Function<T, Object> value, double width) {
    add(table, title, value).setMinWidth(width);
  }

  private static <T> TableColumn<T, String> addNumbers(
      TableView<T> table, String title, Function<T, Object> value) {
    TableColumn<T, String> column = add(table, title, value);
    column.setMinWidth(90);
    column.getStyleClass().add("number");
    return column;
  }

  private static <T> TableColumn<T, String> add(
      TableView<T> table, String title, Function<T, Object> value) {
    TableColumn<T, String> column = new TableColumn<>(title);
    column.setCellValueFactory(
        cell -> new SimpleStringProperty(value.apply(cell.getValue()).toString()));
    column.setSortable(false);
    table.getColumns().add(column);
    return column;
  }
}
