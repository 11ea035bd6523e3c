package org.ziggurat.app.window.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.ziggurat.Job;
import org.ziggurat.app.window.bench.BenchmarkModel.Part;
import org.ziggurat.app.window.model.DesktopServices;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.bench.AffineTiming;
import org.ziggurat.bench.Measurement;
import org.ziggurat.viewer.Controls;

/** The benchmark's controls, over its results as a table and as a bar chart. */
public final class BenchmarkWindow extends VBox {
  private final BenchmarkModel model;

  private BenchmarkWindow(BenchmarkModel model, DesktopServices desktop) {
    this.model = model;
    getStyleClass().add("benchmark");
    Label status = Controls.paragraph("");
    status.setId("benchmark-status");
    status.textProperty().bind(model.status);
    getChildren().addAll(choices(desktop), Controls.growing(results()), status, buttons(desktop));
  }

  /** Opens one above the main window. Closing either cancels its run. */
  public static void show(MainModel main, Stage owner) {
    Optional<QueueItem> open = main.selection().current();
    BenchmarkModel model =
        new BenchmarkModel(
            Path.of(System.getProperty("user.home")),
            open.map(item -> new Job(item.entry().input().text(), "", item.settings())));
    if (!main.form().folderProperty().get().isBlank()) {
      model.folder.set(main.form().folderProperty().get());
    }
    Scene scene = new Scene(new BenchmarkWindow(model, main.desktop()));
    scene
        .getStylesheets()
        .add(requireNonNull(BenchmarkWindow.class.getResource("benchmark.css")).toExternalForm());
    Stage stage = new Stage();
    stage.initOwner(owner);
    stage.setTitle("Benchmark");
    stage.getIcons().setAll(owner.getIcons());
    stage.setScene(scene);
    stage.setOnHidden(_ -> model.cancel());
    stage.show();
  }

  private Node choices(DesktopServices desktop) {
    TextField folder = Controls.named("benchmark-folder", "Folder to measure", new TextField());
    folder.textProperty().bindBidirectional(model.folder);
    Button choose =
        Controls.button(
            "benchmark-choose",
            "Choose…",
            () ->
                desktop
                    .chooseFolder("Measure the disk of")
                    .map(Path::toString)
                    .ifPresent(model.folder::set));
    CheckBox image = new CheckBox("Use a piece of the open image instead of noise");
    image.setId("benchmark-image");
    image.selectedProperty().bindBidirectional(model.usesImage);
    image.setDisable(model.image.isEmpty());
    HBox disk = row(new Label("Folder"), Controls.growing(folder), choose, image);
    disk.visibleProperty().bind(model.part.isEqualTo(Part.DISK));
    HBox row =
        Controls.styled(
            row(
                Controls.segments(
                    List.of(Part.values()), model.part, model.part::set, "Measure the"),
                Controls.growing(disk)),
            "choices");
    row.disableProperty().bind(model.running);
    return row;
  }

  private Node buttons(DesktopServices desktop) {
    ProgressBar bar = Controls.named("benchmark-progress", "Progress", new ProgressBar());
    bar.setMaxWidth(Double.MAX_VALUE);
    bar.progressProperty().bind(model.fraction);
    bar.visibleProperty().bind(model.running);
    Button copy =
        Controls.button("benchmark-json", "Copy as JSON", () -> desktop.copy(model.json.get()));
    copy.disableProperty().bind(model.json.isEmpty());
    Button cancel = Controls.button("benchmark-cancel", "Cancel", model::cancel);
    cancel.disableProperty().bind(model.running.not());
    Button start = Controls.button("benchmark-start", "Start", model::start);
    start.setDefaultButton(true);
    start.disableProperty().bind(model.running);
    return row(Controls.growing(bar), copy, cancel, start);
  }

  private StackPane results() {
    BarPairChart<Measurement> rates =
        new BarPairChart<>(
            model.rows,
            "MB/s",
            row -> row.format() + " · " + row.compression(),
            new BarPairChart.Measure<>("Read", Measurement::readRate),
            new BarPairChart.Measure<>("Write", Measurement::writeRate));
    BarPairChart<AffineTiming> times =
        new BarPairChart<>(
            model.timings,
            "ms; shorter is faster",
            row -> row.device().split(":", 2)[0] + " · " + row.interpolation(),
            new BarPairChart.Measure<>("Kernel", AffineTiming::kernelMillis),
            new BarPairChart.Measure<>("With transfers", AffineTiming::totalMillis));
    return new StackPane(
        shownFor(Part.DISK, row(ResultTables.ofDisk(model.rows), Controls.growing(rates))),
        shownFor(Part.AFFINE, row(ResultTables.ofAffine(model.timings), Controls.growing(times))));
  }

  private Node shownFor(Part part, Node node) {
    return Controls.shownWhen(model.part.isEqualTo(part), node);
  }

  private static HBox row(Node... content) {
    return Controls.styled(new HBox(content), "row");
  }
}
