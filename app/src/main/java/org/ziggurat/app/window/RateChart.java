package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polyline;
import org.ziggurat.app.queue.RateHistory;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.progress.Progress;
import org.ziggurat.viewer.Controls;

/** The recent speeds of reading and writing, as two lines on one scale. */
final class RateChart extends VBox {
  private static final double HEIGHT = 64;

  private final Polyline reading = Controls.styled(new Polyline(), "reading");
  private final Polyline writing = Controls.styled(new Polyline(), "writing");
  private final Pane plot = Controls.styled(new Pane(reading, writing), "plot");
  private final Label read = legend("read-rate", "reading");
  private final Label written = legend("write-rate", "writing");
  private List<RateHistory.Sample> samples = List.of();

  RateChart() {
    getStyleClass().add("rate-chart");
    reading.setManaged(false);
    writing.setManaged(false);
    plot.setMinHeight(HEIGHT);
    plot.widthProperty().subscribe(_ -> draw());
    getChildren().addAll(plot, Widgets.row(read, Controls.gap(), written));
  }

  /** The legend gives the latest speeds, and once the job is done, the means. */
  void show(List<RateHistory.Sample> next, Progress progress) {
    double seconds = Math.max(progress.seconds(), 1e-3);
    RateHistory.Sample mean =
        new RateHistory.Sample(
            (double) progress.sourceBytesRead() / seconds,
            (double) progress.bytesWritten() / seconds);
    RateHistory.Sample shown =
        next.isEmpty() || progress.phase() == Progress.Phase.DONE ? mean : next.getLast();
    read.setText("Read " + NumberText.rate(shown.read()));
    written.setText("Write " + NumberText.rate(shown.written()));
    samples = next.size() > 1 ? next : List.of(shown, shown);
    draw();
  }

  private void draw() {
    double top =
        samples.stream().mapToDouble(each -> Math.max(each.read(), each.written())).max().orElse(0);
    trace(reading, RateHistory.Sample::read, Math.max(1, top));
    trace(writing, RateHistory.Sample::written, Math.max(1, top));
  }

  private void trace(Polyline line, ToDoubleFunction<RateHistory.Sample> speed, double top) {
    double step = (plot.getWidth() - 12) / Math.max(1, samples.size() - 1);
    List<Double> points = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      points.add(6 + i * step);
      points.add(HEIGHT - 4 - (HEIGHT - 12) * speed.applyAsDouble(samples.get(i)) / top);
    }
    line.getPoints().setAll(points);
  }

  private static Label legend(String id, String style) {
    Label label = Controls.label("", "hint");
    label.setId(id);
    label.setGraphic(Controls.styled(new Region(), "key", style));
    return label;
  }
}
