package org.ziggurat.viewer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polygon;
import org.controlsfx.control.RangeSlider;
import org.ziggurat.viewer.render.DisplayHistogram;

/** One channel's switch, histogram and range. */
final class ChannelRow extends VBox {
  private static final int BINS = 64;
  private static final double HEIGHT = 24;

  private final ChannelModel channel;
  private final Polygon curve = Controls.styled(new Polygon(), "curve");
  private final Pane plot = Controls.styled(new Pane(curve), "histogram");
  private final RangeSlider range = new RangeSlider(0, 1, 0, 1);
  private final Label limits = Controls.label("", "channel-limits");
  private boolean updating;

  /** Palette and label images have no contrast. */
  ChannelRow(ChannelModel channel, int index, boolean hasContrast) {
    this.channel = channel;
    getStyleClass().add("channel-row");
    setStyle(String.format("-channel-colour: #%06x;", channel.rgb()));
    CheckBox visible = toggle("channel-" + index, channel.name(), channel.visibleProperty());
    visible.setGraphic(Controls.styled(new Region(), "swatch"));
    Button auto =
        Controls.tool(
            "auto-" + index,
            "Fit the contrast of " + channel.name() + " to what is in view",
            new Button("Auto"));
    auto.setMinWidth(USE_PREF_SIZE);
    auto.setOnAction(_ -> channel.autoContrast());
    Controls.named("range-" + index, "Display range of " + channel.name(), range);
    range.setFocusTraversable(true);
    range
        .skinProperty()
        .subscribe(
            _ -> range.getChildrenUnmodifiable().forEach(part -> part.setFocusTraversable(false)));
    range.addEventFilter(KeyEvent.KEY_PRESSED, this::tabOut);
    plot.setMinHeight(HEIGHT);
    plot.setPrefSize(0, HEIGHT);
    curve.setManaged(false);
    BooleanBinding adjustable =
        channel.visibleProperty().and(new SimpleBooleanProperty(hasContrast));
    HBox header =
        Controls.styled(new HBox(visible, Controls.shownWhen(adjustable, auto)), "header");
    VBox contrast = new VBox(Controls.styled(new StackPane(plot, limits), "plot"), range);
    getChildren().addAll(header, Controls.shownWhen(adjustable, contrast));
    channel.styleProperty().subscribe(_ -> update());
    channel.histogramProperty().subscribe(_ -> update());
    plot.widthProperty().subscribe(_ -> update());
    range.lowValueProperty().subscribe((_, _) -> moved());
    range.highValueProperty().subscribe((_, _) -> moved());
  }

  static CheckBox toggle(String id, String name, BooleanProperty visible) {
    CheckBox box = Controls.named(id, "Show " + name, Controls.growing(new CheckBox(name)));
    box.setMnemonicParsing(false);
    box.selectedProperty().bindBidirectional(visible);
    return box;
  }

  /** RangeSlider uses Tab to switch thumbs and would trap the focus, so this moves it on. */
  private void tabOut(KeyEvent event) {

    if (event.getCode() != KeyCode.TAB) {
      return;
    }
    boolean back = event.isShiftDown();
    if (!range.lookup(back ? ".high-thumb" : ".low-thumb").isFocused()) {
      range.requestFocusTraversal(back ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
      event.consume();
    }
  }

  private void moved() {
    if (!updating) {
      channel.setRange(range.getLowValue(), range.getHighValue());
    }
  }

  private void update() {
    DisplayHistogram histogram = channel.histogramProperty().get();
    double least = channel.least();
    double most = channel.most();
    if (histogram == null || !(least < most)) {
      return;
    }
    drawCurve(histogram.counts(least, most, bins(most - least)));
    if (!Double.isNaN(channel.low())) {
      limits.setText(print(channel.low()) + " – " + print(channel.high()));
      updating = true;
      range.setMin(Math.min(least, range.getMin()));
      range.setMax(most);
      range.setMin(least);
      range.setBlockIncrement((most - least) / 50);
      // The slider keeps low under high at every step, so high is set before and after low.
      range.setHighValue(channel.high());
      range.setLowValue(channel.low());
      range.setHighValue(channel.high());
      updating = false;
    }
  }

  /** An integer channel gets at most one bin for each value. */
  private int bins(double span) {
    return channel.isIntegral() ? (int) Math.min(BINS, span + 1) : BINS;
  }

  /** Counts are drawn by their logarithm, or the background's peak would flatten the rest. */
  private void drawCurve(int[] counts) {
    double top = Math.log1p(Arrays.stream(counts).max().orElse(1));
    double step = plot.getWidth() / counts.length;
    List<Double> points = new ArrayList<>(List.of(0.0, HEIGHT));
    for (int i = 0; i < counts.length; i++) {
      double y = HEIGHT * (1 - Math.log1p(counts[i]) / top);
      points.addAll(List.of(i * step, y, (i + 1) * step, y));
    }
    points.addAll(List.of(plot.getWidth(), HEIGHT));
    curve.getPoints().setAll(points);
  }

  private String print(double value) {
    return channel.isIntegral()
        ? String.format(Locale.ROOT, "%.0f", value)
        : String.format(Locale.ROOT, "%.3g", value);
  }
}
