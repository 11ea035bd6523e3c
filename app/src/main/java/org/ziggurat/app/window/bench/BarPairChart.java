package org.ziggurat.app.window.bench;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.beans.InvalidationListener;
import javafx.collections.ObservableList;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import org.ziggurat.viewer.Controls;

/** A table's rows as pairs of bars, in the table's order. It is hidden while there are none. */
final class BarPairChart<T> extends BarChart<Number, String> {
  /** One bar of each pair. */
  record Measure<T>(String title, ToDoubleFunction<T> value) {}

  BarPairChart(
      ObservableList<T> rows,
      String unit,
      Function<T, String> name,
      Measure<T> first,
      Measure<T> second) {
    super(new NumberAxis(), new CategoryAxis());
    getXAxis().setLabel(unit);
    setAnimated(false);
    NumberAxis values = (NumberAxis) getXAxis();
    values.setAutoRanging(false);
    values.setMinorTickVisible(false);
    Controls.setShown(this, false);
    rows.addListener(
        (InvalidationListener)
            _ -> {
              List<T> upwards = rows.reversed();
              getData().clear();
              fit(
                  values,
                  rows.stream()
                      .mapToDouble(
                          row ->
                              Math.max(
                                  first.value.applyAsDouble(row), second.value.applyAsDouble(row)))
                      .max()
                      .orElse(1));
              ((CategoryAxis) getYAxis())
                  .getCategories()
                  .setAll(upwards.stream().map(name).toList());
              getData()
                  .addAll(List.of(series(upwards, name, first), series(upwards, name, second)));
              Controls.setShown(this, !rows.isEmpty());
            });
  }

  /** At most five ticks, since the automatic ones run into each other on a narrow chart. */
  private static void fit(NumberAxis axis, double largest) {
    double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, largest))));
    double unit = power * (largest > 5 * power ? 2 : largest > 2.5 * power ? 1 : 0.5);
    axis.setTickUnit(unit);
    axis.setUpperBound(Math.ceil(largest / unit) * unit);
  }

  private XYChart.Series<Number, String> series(
      List<T> rows, Function<T, String> name, Measure<T> measure) {
    XYChart.Series<Number, String> bars = new XYChart.Series<>();
    bars.setName(measure.title);
    rows.forEach(
        row ->
            bars.getData()
                .add(new XYChart.Data<>(measure.value.applyAsDouble(row), name.apply(row))));
    return bars;
  }
}
