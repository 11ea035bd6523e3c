package org.ziggurat.viewer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.Line;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.VLineTo;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;
import org.ziggurat.viewer.render.Frame;
import org.ziggurat.viewer.tile.TileGrid;

/** The lines, tints and scale bar that lie over the picture. */
final class Overlay extends Group {
  /** A grid finer than this would hide the image. */
  private static final double LEAST_GRID_PIXELS = 4;

  private static final double MARGIN = 14;
  private static final double HANDLE_PIXELS = 7;

  private final ViewerModel model;
  private final Path begun = Controls.styled(new Path(), "coverage-begun");
  private final Path covered = Controls.styled(new Path(), "coverage-done");
  private final Path grid = Controls.styled(new Path(), "chunk-grid");
  private final Path shade = Controls.styled(new Path(), "crop-shade");
  private final Path outline = Controls.styled(new Path(), "crop-outline");
  private final Path handles = Controls.styled(new Path(), "crop-handles");
  private final Line divider = Controls.styled(new Line(), "split-divider");
  private final Region bar = Controls.styled(new Region(), "bar");
  private final Label length = new Label();
  private final VBox scale = Controls.styled(new VBox(length, bar), "scale-bar");
  private @Nullable Box draft;

  Overlay(ViewerModel model) {
    this.model = model;
    setManaged(false);
    setMouseTransparent(true);
    shade.setFillRule(FillRule.EVEN_ODD);
    length.setId("scale-bar");
    bar.setMaxWidth(Region.USE_PREF_SIZE);
    scale
        .layoutYProperty()
        .bind(
            Bindings.createDoubleBinding(
                () -> viewport().height() - MARGIN - scale.getHeight(),
                model.camera().viewportProperty(),
                scale.heightProperty()));
    scale.setLayoutX(MARGIN);
    divider.visibleProperty().bind(model.comparingProperty());
    getChildren()
        .addAll(
            begun, covered, new TilingLayer(model), grid, shade, outline, handles, divider, scale);
    OverlayState state = model.overlay();
    List.of(
            model.seriesProperty(),
            model.splitProperty(),
            model.camera().viewportProperty(),
            model.camera().positionProperty(),
            model.frameProperty().map(frame -> frame == null ? null : frame.grid()),
            state.chunkGridProperty(),
            state.cropProperty(),
            state.cropAdjustableProperty(),
            state.coverageProperty())
        .forEach(value -> value.subscribe(_ -> redraw()));
  }

  /** Outlines a crop that is still being drawn, in place of the model's. */
  void setDraft(@Nullable Box box) {
    draft = box;
    redraw();
  }

  private void redraw() {
    setVisible(model.info().isPresent());
    model.info().ifPresent(this::redraw);
  }

  private void redraw(ImageInfo info) {
    Plane plane = model.camera().plane();
    ScaleBar scaleBar = ScaleBar.of(info.calibration().get(plane.across()), viewport().zoom());
    length.setText(scaleBar.label());
    bar.setPrefWidth(scaleBar.pixels());
    double x = model.splitProperty().get() * viewport().width();
    divider.setStartX(x);
    divider.setEndX(x);
    divider.setEndY(viewport().height());

    Coverage coverage = model.overlay().coverageProperty().get();
    Coords position = model.camera().position();
    trace(begun, coverage == null ? List.of() : coverage.marked(plane, position, false));
    trace(covered, coverage == null ? List.of() : coverage.marked(plane, position, true));

    Box crop = draft != null ? draft : model.overlay().cropProperty().get();
    trace(outline, crop == null ? List.of() : List.of(crop));
    trace(shade, crop == null ? List.of() : shaded(info, crop));
    boolean isAdjustable = model.overlay().cropAdjustableProperty().get();
    replace(handles, crop == null || crop.isEmpty() || !isAdjustable ? List.of() : handlesOf(crop));

    Frame frame = model.frameProperty().get();
    boolean gridShown = frame != null && model.overlay().chunkGridProperty().get();
    replace(grid, gridShown ? gridLines(info, requireNonNull(frame).grid()) : List.of());
  }

  private List<PathElement> handlesOf(Box crop) {
    List<PathElement> elements = new ArrayList<>();
    for (CropHandle handle : CropHandle.ALL) {
      Point2D at = handle.onScreen(crop, model.camera().plane(), viewport());
      double x = clip(at.getX(), viewport().width()) - HANDLE_PIXELS / 2;
      double y = clip(at.getY(), viewport().height()) - HANDLE_PIXELS / 2;
      elements.addAll(rectangle(new Rectangle2D(x, y, HANDLE_PIXELS, HANDLE_PIXELS)));
    }
    return elements;
  }

  private static List<PathElement> rectangle(Rectangle2D area) {
    return List.of(
        new MoveTo(area.getMinX(), area.getMinY()),
        new HLineTo(area.getMaxX()),
        new VLineTo(area.getMaxY()),
        new HLineTo(area.getMinX()),
        new ClosePath());
  }

  /** The whole image, with the crop as a hole if this slice passes through it. */
  private List<Box> shaded(ImageInfo info, Box crop) {
    Coords at = model.camera().position();
    boolean inside =
        Stream.of(Axis.T, model.camera().plane().depth())
            .allMatch(a -> crop.min().get(a) <= at.get(a) && at.get(a) < crop.max().get(a));
    return inside ? List.of(info.bounds(), crop) : List.of(info.bounds());
  }

  private List<PathElement> gridLines(ImageInfo info, TileGrid shown) {
    Plane plane = model.camera().plane();
    Viewport view = viewport();
    Rectangle2D image = onScreen(info.bounds());
    List<PathElement> lines = new ArrayList<>();
    double width = shown.blockSize(plane.across()) * view.zoom();
    for (double x : ticks(view.toX(0), width, image.getMinX(), image.getMaxX())) {
      lines.addAll(List.of(new MoveTo(x, image.getMinY()), new VLineTo(image.getMaxY())));
    }
    double height = shown.blockSize(plane.down()) * view.zoom() * view.aspect();
    for (double y : ticks(view.toY(0), height, image.getMinY(), image.getMaxY())) {
      lines.addAll(List.of(new MoveTo(image.getMinX(), y), new HLineTo(image.getMaxX())));
    }
    return lines;
  }

  private static List<Double> ticks(double origin, double step, double from, double to) {
    List<Double> ticks = new ArrayList<>();
    if (step >= LEAST_GRID_PIXELS) {
      for (double i = Math.ceil((from - origin) / step); origin + i * step <= to; i++) {
        ticks.add(Math.floor(origin + i * step) + 0.5);
      }
    }
    return ticks;
  }

  private void trace(Path path, List<Box> boxes) {
    List<PathElement> elements = new ArrayList<>();
    for (Box box : boxes) {
      Rectangle2D area = onScreen(box);
      if (area.getWidth() > 0 && area.getHeight() > 0) {
        elements.addAll(rectangle(area));
      }
    }
    replace(path, elements);
  }

  private static void replace(Path path, List<PathElement> elements) {
    if (!elements.isEmpty() || !path.getElements().isEmpty()) {
      path.getElements().setAll(elements);
    }
  }

  /** Cut to just beyond the screen, since a zoomed box may be millions of pixels wide. */
  private Rectangle2D onScreen(Box box) {
    Plane plane = model.camera().plane();
    Viewport view = viewport();
    double left = clip(view.toX((double) box.min().get(plane.across())), view.width());
    double right = clip(view.toX((double) box.max().get(plane.across())), view.width());
    double top = clip(view.toY((double) box.min().get(plane.down())), view.height());
    double bottom = clip(view.toY((double) box.max().get(plane.down())), view.height());
    return new Rectangle2D(left, top, right - left, bottom - top);
  }

  private static double clip(double position, double size) {
    return Math.clamp(position, -MARGIN, size + MARGIN);
  }

  private Viewport viewport() {
    return model.camera().viewport();
  }
}
