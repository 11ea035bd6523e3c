package org.ziggurat.app.window.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.beans.InvalidationListener;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.ziggurat.Job;
import org.ziggurat.app.service.QueueItem;
import org.ziggurat.app.window.model.Host;
import org.ziggurat.app.window.model.Workspace;
import org.ziggurat.bench.Measurement;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.viewer.Controls;

/** The benchmark's controls, over its results as a table and as a bar chart. */
public final class BenchmarkWindow extends VBox {
  private final BenchmarkModel model;

  private BenchmarkWindow(BenchmarkModel model, Host host) {
    this.model = model;
    getStyleClass().add("benchmark");
    Label status = Controls.paragraph("");
    status.setId("benchmark-status");
    status.textProperty().bind(model.status);
    getChildren()
        .addAll(
            choices(host),
            Controls.growing(row(table(), Controls.growing(chart()))),
            status,
            buttons(host));
  }

  /** Opens one above the main window. Closing either cancels its run. */
  public static void show(Workspace workspace, Window owner) {
    Optional<QueueItem> open = workspace.selection().current();
    BenchmarkModel model =
        new BenchmarkModel(
            Path.of(System.getProperty("user.home")),
            open.map(item -> new Job(item.input(), "", item.settings())));
    if (!workspace.form().folderProperty().get().isBlank()) {
      model.folder.set(workspace.form().folderProperty().get());
    }
    Scene scene = new Scene(new BenchmarkWindow(model, workspace.host()));
    scene
        .getStylesheets()
        .add(requireNonNull(BenchmarkWindow.class.getResource("benchmark.css")).toExternalForm());
    Stage stage = new Stage();
    stage.initOwner(owner);
    stage.setTitle("Benchmark");
    stage.setScene(scene);
    stage.setOnHidden(_ -> model.cancel());
    stage.show();
  }

  private Node choices(Host host) {
    TextField folder = Controls.named("benchmark-folder", "Folder to measure", new TextField());
    folder.textProperty().bindBidirectional(model.folder);
    Button choose =
        Controls.button(
            "benchmark-choose",
            "Choose…",
            () ->
                host.chooseFolder("Measure the disk of")
                    .map(Path::toString)
                    .ifPresent(model.folder::set));
    CheckBox image = new CheckBox("Use a piece of the open image instead of noise");
    image.setId("benchmark-image");
    image.selectedProperty().bindBidirectional(model.usesImage);
    image.setDisable(model.image.isEmpty());
    HBox row = row(new Label("Folder"), Controls.growing(folder), choose, image);
    row.disableProperty().bind(model.running);
    return row;
  }

  private Node buttons(Host host) {
    ProgressBar bar = Controls.named("benchmark-progress", "Progress", new ProgressBar());
    bar.setMaxWidth(Double.MAX_VALUE);
    bar.progressProperty().bind(model.fraction);
    bar.visibleProperty().bind(model.running);
    Button copy =
        Controls.button("benchmark-json", "Copy as JSON", () -> host.copy(model.json.get()));
    copy.disableProperty().bind(model.json.isEmpty());
    Button cancel = Controls.button("benchmark-cancel", "Cancel", model::cancel);
    cancel.disableProperty().bind(model.running.not());
    Button start = Controls.button("benchmark-start", "Start", model::start);
    start.setDefaultButton(true);
    start.disableProperty().bind(model.running);
    return row(Controls.growing(bar), copy, cancel, start);
  }

  private Node table() {
    TableView<Measurement> table = Controls.styled(new TableView<>(model.rows), "dense");
    table.setPlaceholder(new Label("No results yet"));
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    addColumn(table, "Format", Measurement::format, "words").setMinWidth(135);
    addColumn(table, "Codec", Measurement::compression, "words").setMinWidth(105);
    addColumn(table, "Write MB/s", row -> Math.round(row.writeRate()), "number");
    addColumn(table, "Read MB/s", row -> Math.round(row.readRate()), "number");
    addColumn(table, "Size", row -> ByteSize.describe(row.bytes()), "number");
    addColumn(table, "Memory", row -> ByteSize.describe(row.peakMemoryBytes()), "number");
    return table;
  }

  private static TableColumn<Measurement, String> addColumn(
      TableView<Measurement> table,
      String title,
      Function<Measurement, Object> value,
      String style) {
    TableColumn<Measurement, String> column = new TableColumn<>(title);
    column.setCellValueFactory(
        cell -> new SimpleStringProperty(value.apply(cell.getValue()).toString()));
    column.setSortable(false);
    column.setMinWidth(90);
    column.getStyleClass().add(style);
    table.getColumns().add(column);
    return column;
  }

  private BarChart<Number, String> chart() {
    NumberAxis rates = new NumberAxis();
    rates.setLabel("MB/s");
    CategoryAxis names = new CategoryAxis();
    BarChart<Number, String> chart = new BarChart<>(rates, names);
    chart.setAnimated(false);
    model.rows.addListener(
        (InvalidationListener)
            _ -> {
              chart.getData().clear();
              names
                  .getCategories()
                  .setAll(model.rows.reversed().stream().map(BenchmarkWindow::name).toList());
              chart
                  .getData()
                  .addAll(
                      List.of(
                          bars("Read", Measurement::readRate),
                          bars("Write", Measurement::writeRate)));
            });
    return chart;
  }

  private XYChart.Series<Number, String> bars(String title, ToDoubleFunction<Measurement> rate) {
    XYChart.Series<Number, String> bars = new XYChart.Series<>();
    bars.setName(title);
    model
        .rows
        .reversed()
        .forEach(row -> bars.getData().add(new XYChart.Data<>(rate.applyAsDouble(row), name(row))));
    return bars;
  }

  private static String name(Measurement row) {
    return row.format() + " · " + row.compression();
  }

  private static HBox row(Node... content) {
    return Controls.styled(new HBox(content), "row");
  }
}
