package org.ziggurat.viewer;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.render.Frame;
import org.ziggurat.viewer.render.ObjectStyle;
import org.ziggurat.viewer.render.Renderer;
import org.ziggurat.viewer.render.View;

/**
 * The state of a viewer. It needs no window: give it an executor that stands for the UI thread, and
 * call it only there. All reading and drawing happens on other threads.
 */
public final class ViewerModel {
  /** The value of {@link #levelProperty()} that leaves the choice to the zoom. */
  public static final int BEST_LEVEL = -1;

  /** The value of {@link #soloProperty()} that shows every visible channel. */
  public static final int NO_SOLO = -1;

  private final Executor ui;
  private final ReadMeter meter = new ReadMeter();
  private final Camera camera = new Camera();
  private final OverlayState overlay = new OverlayState();
  private final ObjectProperty<@Nullable Series> series = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Frame> frame = new SimpleObjectProperty<>();
  private final IntegerProperty level = new SimpleIntegerProperty(BEST_LEVEL);
  private final IntegerProperty solo = new SimpleIntegerProperty(NO_SOLO);
  private final DoubleProperty split = new SimpleDoubleProperty(0.5);
  private final BooleanProperty comparing = new SimpleBooleanProperty();
  private final BooleanProperty loading = new SimpleBooleanProperty();
  private final StringProperty problem = new SimpleStringProperty("");
  private final ObjectProperty<ObjectStyle> objectStyle =
      new SimpleObjectProperty<>(ObjectStyle.PLAIN);
  private Consumer<Point2D> onClick = _ -> {};
  private List<ChannelModel> channels = List.of();
  private List<MaskDisplay> masks = List.of();
  private CompletableFuture<Void> released = CompletableFuture.completedFuture(null);
  private @Nullable Renderer renderer;

  /** For a window, the executor is {@code Platform::runLater}. */
  public ViewerModel(Executor ui) {
    this.ui = ui;
    List.of(
            camera.planeProperty(),
            camera.positionProperty(),
            camera.viewportProperty(),
            level,
            solo,
            split,
            objectStyle)
        .forEach(this::redrawOn);
  }

  /** Shows a series from its middle slice, with the contrast that suits it. */
  public void show(Series next) {
    show(next, Optional.empty(), false);
  }

  /** Shows another version of the same image, keeping the view and the contrast if they fit. */
  public void showInPlace(Series next) {
    show(next, Optional.empty(), true);
  }

  /**
   * As {@link #showInPlace}, with a second image to the left of a divider.
   *
   * @throws IllegalArgumentException if their shapes differ
   */
  public void compare(Source left, Series right) {
    if (!left.info().shape().equals(right.image().info().shape())) {
      throw new IllegalArgumentException("Only images of one shape can be compared");
    }
    show(right, Optional.of(left), true);
  }

  private void show(Series next, Optional<Source> reference, boolean inPlace) {
    stopRenderer();
    ImageInfo info = next.image().info();
    // Another type, as a sum has, puts the values on another scale.
    boolean isAlike = info().filter(shown -> shown.type() == info.type()).isPresent();
    List<ChannelModel> before = channels;
    channels =
        IntStream.range(0, info.channels().size())
            .mapToObj(index -> new ChannelModel(next.image(), index))
            .toList();
    for (int c = 0; c < channels.size(); c++) {
      if (inPlace && isAlike && before.size() == channels.size()) {
        channels.get(c).adopt(before.get(c));
      }
      redrawOn(channels.get(c).visibleProperty());
      redrawOn(channels.get(c).styleProperty());
    }
    if (!inPlace || before.size() != channels.size()) {
      solo.set(NO_SOLO);
    }
    List<MaskDisplay> earlier = inPlace ? masks : List.of();
    masks = next.labels().stream().map(mask -> new MaskDisplay(mask.info().name())).toList();
    for (MaskDisplay mask : masks) {
      earlier.stream().filter(each -> each.name().equals(mask.name())).forEach(mask::adopt);
      List.of(mask.visibleProperty(), mask.opacityProperty(), mask.outlinedProperty())
          .forEach(this::redrawOn);
    }
    level.set(BEST_LEVEL);
    camera.setImage(info, inPlace);
    comparing.set(reference.isPresent());
    series.set(null);
    series.set(next);
    renderer = new Renderer(next, reference, meter, ui, this::accept);
    loading.set(true);
    redraw();
  }

  /** Shows nothing, and starts to close the readers of the series. */
  public void clear() {
    stopRenderer();
    channels = List.of();
    masks = List.of();
    comparing.set(false);
    loading.set(false);
    series.set(null);
    frame.set(null);
  }

  /**
   * Completes when every series that is no longer shown has had its readers closed and its memory
   * freed. Their datasets may be closed then.
   */
  public CompletableFuture<Void> released() {
    return released.copy();
  }

  public Camera camera() {
    return camera;
  }

  public OverlayState overlay() {
    return overlay;
  }

  /** Null while nothing is shown. The channels and masks change with it. */
  public ReadOnlyObjectProperty<@Nullable Series> seriesProperty() {
    return series;
  }

  public Optional<ImageInfo> info() {
    return Optional.ofNullable(series.get()).map(shown -> shown.image().info());
  }

  public List<ChannelModel> channels() {
    return channels;
  }

  /** The one channel that is shown for the moment; or {@link #NO_SOLO}. */
  public IntegerProperty soloProperty() {
    return solo;
  }

  public List<MaskDisplay> masks() {
    return masks;
  }

  /** The stored level to show, where 0 is full resolution; or {@link #BEST_LEVEL}. */
  public IntegerProperty levelProperty() {
    return level;
  }

  public ReadOnlyBooleanProperty comparingProperty() {
    return comparing;
  }

  /** Where a comparison's divider stands, from 0 at the left to 1 at the right. */
  public DoubleProperty splitProperty() {
    return split;
  }

  /** True from a change of view until all of that view is on the screen. */
  public ReadOnlyBooleanProperty loadingProperty() {
    return loading;
  }

  /** A sentence on why part of the view cannot be shown, or empty. */
  public ReadOnlyStringProperty problemProperty() {
    return problem;
  }

  /** Counts only this viewer's reads. */
  public ReadMeter meter() {
    return meter;
  }

  /** The position and the stored values at a point of the screen; empty outside the image. */
  public String describe(double x, double y) {
    double scale = camera.pixelScale();
    return renderer == null ? "" : Readout.of(renderer.read(x * scale, y * scale));
  }

  /** How the objects of one layer are coloured, and which of them stands out. */
  public ObjectProperty<ObjectStyle> objectStyleProperty() {
    return objectStyle;
  }

  /** Sets what a click on the picture does with its point. */
  public void onClick(Consumer<Point2D> action) {
    onClick = action;
  }

  void clicked(Point2D at) {
    onClick.accept(at);
  }

  /**
   * The label that is drawn at a point of the screen; nothing where the layer is not.
   *
   * @param layer as in {@link ObjectStyle#layer}
   */
  public OptionalLong labelAt(double x, double y, int layer) {
    Series shown = series.get();
    if (renderer == null || shown == null) {
      return OptionalLong.empty();
    }
    Source source = layer == ObjectStyle.IMAGE ? shown.image() : shown.labels().get(layer);
    double scale = camera.pixelScale();
    return renderer.read(x * scale, y * scale).stream()
        .filter(pixel -> pixel.image().equals(source.info()))
        .flatMap(pixel -> pixel.values().values().stream())
        .mapToLong(text -> new BigDecimal(text).longValue())
        .findFirst();
  }

  ReadOnlyObjectProperty<@Nullable Frame> frameProperty() {
    return frame;
  }

  private void redrawOn(ObservableValue<?> value) {
    value.addListener((_, _, _) -> redraw());
  }

  private void redraw() {
    if (renderer != null && camera.viewport().width() > 0 && camera.viewport().height() > 0) {
      View view = view();
      Frame last = frame.get();
      loading.set(loading.get() || last == null || !last.view().equals(view));
      renderer.request(view);
    }
  }

  private View view() {
    return new View(
        camera.plane(),
        camera.position(),
        camera.viewport().scaled(camera.pixelScale()),
        level.get(),
        Math.clamp(split.get(), 0, 1),
        IntStream.range(0, channels.size())
            .filter(
                c ->
                    solo.get() == NO_SOLO
                        ? channels.get(c).visibleProperty().get()
                        : c == solo.get())
            .mapToObj(c -> channels.get(c).styleProperty().get())
            .toList(),
        IntStream.range(0, masks.size())
            .filter(index -> masks.get(index).visibleProperty().get())
            .mapToObj(index -> masks.get(index).style(index))
            .toList(),
        objectStyle.get());
  }

  private void accept(Frame next) {
    frame.set(next);
    problem.set(next.problem().orElse(""));
    if (next.view().equals(view())) {
      channels.forEach(channel -> channel.observe(next));
    }
    loading.set(!next.complete() || !next.view().equals(view()));
  }

  private void stopRenderer() {
    if (renderer != null) {
      released = CompletableFuture.allOf(released, renderer.close());
      renderer = null;
    }
    problem.set("");
  }
}
