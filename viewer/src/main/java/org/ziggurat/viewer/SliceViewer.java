package org.ziggurat.viewer;

import static org.ziggurat.viewer.Controls.iconButton;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.collections.ObservableList;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.image.Axis;
import org.ziggurat.viewer.geometry.Plane;

/** A slice with its tools, its sliders and a line on what is under the cursor. */
public final class SliceViewer extends BorderPane {
  private final ViewerModel model;
  private final SliceCanvas canvas;
  private final HBox extras = Controls.styled(new HBox(), "viewer-extras");
  private final Label readout = Controls.growing(Controls.label("", "readout"));
  private @Nullable Point2D cursor;

  public SliceViewer(ViewerModel model) {
    this.model = model;
    getStylesheets().add(Controls.stylesheet());
    getStyleClass().add("slice-viewer");
    canvas = new SliceCanvas(model);
    canvas.addEventHandler(MouseEvent.MOUSE_MOVED, e -> point(new Point2D(e.getX(), e.getY())));
    canvas.addEventHandler(MouseEvent.MOUSE_EXITED, _ -> point(null));
    model.frameProperty().subscribe(_ -> point(cursor));
    setTop(toolBar());
    setCenter(canvas);
    setBottom(footer());
  }

  /** A place on the tool bar for an application's own controls. */
  public ObservableList<Node> extraTools() {
    return extras.getChildren();
  }

  /** What is in view with its scale bar, at the screen's own resolution. */
  public Image picture() {
    return canvas.picture();
  }

  /** Gives the picture a menu, which a right click or the keyboard's menu key opens. */
  public void setPictureMenu(ContextMenu menu) {
    canvas.setOnContextMenuRequested(
        event -> menu.show(canvas.getScene().getWindow(), event.getScreenX(), event.getScreenY()));
  }

  private Node toolBar() {
    Camera camera = model.camera();
    HBox planes =
        Controls.segments(
            List.of(Plane.values()), camera.planeProperty(), camera::setPlane, "Show the plane");
    Controls.shownWhen(
        model
            .seriesProperty()
            .map(shown -> shown != null && shown.image().info().shape().z() > 1)
            .orElse(false),
        planes);
    Button actualSize =
        Controls.button("actual-size", "1:1", camera::actualSize, Styles.FLAT, "tool");
    actualSize.setAccessibleText("Show one voxel on each pixel");
    actualSize.setTooltip(new Tooltip("Show one voxel on each pixel (1)"));
    HBox tools =
        new HBox(
            iconButton(
                "zoom-out",
                Feather.ZOOM_OUT,
                "Zoom out (−)",
                () -> camera.zoom(1 / Gestures.ZOOM_STEP)),
            iconButton(
                "zoom-in", Feather.ZOOM_IN, "Zoom in (+)", () -> camera.zoom(Gestures.ZOOM_STEP)),
            iconButton("fit", Feather.MAXIMIZE, "Fit the image (0)", camera::fit),
            actualSize,
            Controls.iconToggle(
                "chunk-grid",
                Feather.GRID,
                "Outline the stored chunks",
                model.overlay().chunkGridProperty()));
    tools.disableProperty().bind(model.seriesProperty().isNull());
    Controls.styled(tools, "segments");
    FlowPane wrapping = Controls.styled(Controls.growing(new FlowPane(planes, tools)), "wrapping");
    extras.setMinWidth(USE_PREF_SIZE);
    return Controls.styled(new HBox(wrapping, extras), "viewer-tools");
  }

  private Node footer() {
    Label zoom = Controls.label("", "readout");
    zoom.setId("zoom");
    zoom.setMinWidth(USE_PREF_SIZE);
    model.camera().viewportProperty().subscribe(_ -> zoom.setText(percent(model.camera())));
    zoom.visibleProperty().bind(model.seriesProperty().isNotNull());
    Label loading = Controls.label("Loading…", "readout");
    loading.setMinWidth(USE_PREF_SIZE);
    loading
        .visibleProperty()
        .bind(model.frameProperty().map(f -> f != null && !f.complete()).orElse(false));
    readout.setId("readout");
    readout.setPrefWidth(0);
    HBox status = Controls.styled(new HBox(readout, loading, zoom, levelPicker()), "viewer-status");
    return Controls.styled(
        new VBox(
            splitSlider(),
            new AxisSlider("slice-slider", model, () -> model.camera().plane().depth()),
            new AxisSlider("time-slider", model, () -> Axis.T),
            status),
        "viewer-footer");
  }

  private Node splitSlider() {
    Slider slider = Controls.named("split-slider", "Divider", new Slider(0, 1, 0.5));
    slider.setBlockIncrement(0.05);
    slider.valueProperty().bindBidirectional(model.splitProperty());
    Controls.styled(Controls.growing(slider), Styles.SMALL);
    HBox row =
        new HBox(
            Controls.styled(new StackPane(new FontIcon(Feather.COLUMNS)), "axis-name"),
            slider,
            Controls.label("divider", "axis-index"));
    return Controls.shownWhen(model.comparingProperty(), Controls.styled(row, "axis-slider"));
  }

  private Node levelPicker() {
    ComboBox<String> picker = Controls.named("level", "Pyramid level", new ComboBox<>());
    picker.getStyleClass().add("level-picker");
    picker.setMinWidth(USE_PREF_SIZE);
    // The count comes from frames, since listing levels may read, which this thread must not do.
    model
        .frameProperty()
        .map(frame -> frame == null ? 0 : frame.levels())
        .orElse(0)
        .subscribe(
            levels -> {
              List<String> names = new ArrayList<>(List.of("Best level"));
              IntStream.range(0, levels).forEach(level -> names.add("Level " + level));
              int chosen = model.levelProperty().get() + 1;
              picker.getItems().setAll(names);
              picker.getSelectionModel().select(Math.min(chosen, levels));
              Controls.setShown(picker, levels > 1);
            });
    picker
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe(index -> model.levelProperty().set(Math.max(0, index.intValue()) - 1));
    model
        .levelProperty()
        .subscribe(level -> picker.getSelectionModel().select(level.intValue() + 1));
    return picker;
  }

  private static String percent(Camera camera) {
    double percent = 100 * camera.magnification();
    return String.format(Locale.ROOT, percent < 10 ? "%.1f%%" : "%.0f%%", percent);
  }

  private void point(@Nullable Point2D at) {
    cursor = at;
    readout.setText(at == null ? "" : model.describe(at.getX(), at.getY()));
  }
}
