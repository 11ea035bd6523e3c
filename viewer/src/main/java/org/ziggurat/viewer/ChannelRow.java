package org.ziggurat.viewer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polygon;
import org.controlsfx.control.RangeSlider;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.render.DisplayHistogram;

/** One channel's switch, colour, histogram and range. */
final class ChannelRow extends VBox {
  private static final int BINS = 64;
  private static final double HEIGHT = 24;

  private final ChannelModel channel;
  private final Polygon curve = Controls.styled(new Polygon(), "curve");
  private final Pane plot = Controls.styled(new Pane(curve), "histogram");
  private final RangeSlider range = new RangeSlider(0, 1, 0, 1);
  private final ColourButton colour;
  private final ToggleButton solo = new ToggleButton("Solo");
  private boolean updating;

  ChannelRow(ViewerModel model, int index) {
    channel = model.channels().get(index);
    getStyleClass().add("channel-row");
    ImageInfo.Kind kind = model.info().orElseThrow().kind();
    boolean hasContrast = kind == ImageInfo.Kind.INTENSITY || kind == ImageInfo.Kind.RGB;
    colour =
        new ColourButton(
            rgb -> channel.choiceProperty().set(channel.choiceProperty().get().withRgb(rgb)));
    Controls.named("colour-" + index, "Colour of " + channel.name(), colour);
    Controls.setShown(colour, kind == ImageInfo.Kind.INTENSITY);
    Controls.tool("solo-" + index, "Show only " + channel.name(), solo);
    solo.setMinWidth(USE_PREF_SIZE);
    solo.setOnAction(
        _ -> model.soloProperty().set(solo.isSelected() ? index : ViewerModel.NO_SOLO));
    Controls.setShown(solo, hasContrast && model.channels().size() > 1);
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
        channel
            .visibleProperty()
            .or(solo.selectedProperty())
            .and(new SimpleBooleanProperty(hasContrast));
    HBox header =
        Controls.styled(
            new HBox(
                eye("channel-" + index, channel.name(), channel.visibleProperty()),
                colour,
                Controls.growing(Controls.label(channel.name(), "name")),
                solo,
                Controls.shownWhen(adjustable, auto)),
            "header");
    VBox contrast =
        new VBox(
            Controls.styled(new StackPane(plot), "plot"), range, new RangeBoxes(channel, index));
    getChildren().addAll(header, Controls.shownWhen(adjustable, contrast));
    channel.styleProperty().subscribe(_ -> update());
    channel.histogramProperty().subscribe(_ -> update());
    plot.widthProperty().subscribe(_ -> update());
    range.lowValueProperty().subscribe((_, _) -> moved());
    range.highValueProperty().subscribe((_, _) -> moved());
    range.lowValueChangingProperty().subscribe((_, _) -> chooseUnlessDragging());
    range.highValueChangingProperty().subscribe((_, _) -> chooseUnlessDragging());
  }

  /** The switch that shows a layer. It is no tick, since it leaves nothing out of an output. */
  static ToggleButton eye(String id, String name, BooleanProperty visible) {
    ToggleButton eye = Controls.iconToggle(id, Feather.EYE, "Show " + name, visible);
    eye.selectedProperty()
        .subscribe(on -> eye.setGraphic(new FontIcon(on ? Feather.EYE : Feather.EYE_OFF)));
    eye.setMinWidth(USE_PREF_SIZE);
    return Controls.styled(eye, "eye");
  }

  /** Marks whether this is the one channel in view, or hidden because another is. */
  void showSolo(boolean isThis, boolean isOther) {
    solo.setSelected(isThis);
    setOpacity(isOther ? 0.55 : 1);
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
      channel.setRange(rounded(range.getLowValue()), rounded(range.getHighValue()));
      chooseUnlessDragging();
    }
  }

  private void chooseUnlessDragging() {
    if (!range.isLowValueChanging() && !range.isHighValueChanging()) {
      channel.chooseRange();
    }
  }

  /** A slider's many digits would otherwise be saved. */
  private double rounded(double value) {
    return channel.isIntegral()
        ? Math.rint(value)
        : Double.parseDouble(TypedNumber.print(value, 6));
  }

  private void update() {
    setStyle(String.format("-channel-colour: #%06x;", channel.rgb()));
    colour.setRgb(channel.rgb());
    DisplayHistogram histogram = channel.histogramProperty().get();
    boolean hasRange = !Double.isNaN(channel.low());
    double least = hasRange ? Math.min(channel.least(), channel.low()) : channel.least();
    double most = hasRange ? Math.max(channel.most(), channel.high()) : channel.most();
    if (histogram == null || !(least < most)) {
      return;
    }
    drawCurve(histogram.counts(least, most, bins(most - least)));
    if (hasRange) {
      updating = true;
      range.setMin(Math.min(least, range.getMin()));
      range.setMax(most);
      range.setMin(least);
      range.setBlockIncrement(Math.max(channel.isIntegral() ? 1 : 0, (most - least) / 50));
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
}
