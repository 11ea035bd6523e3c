package org.ziggurat.viewer;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.VLineTo;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.viewer.TileOutlines.Grade;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/** Outlines the tiles of a mosaic that a slice passes through, and marks each seam by its grade. */
final class TilingLayer extends Group {
  /** More lines than this would hide the image, and slow the window. */
  private static final int MOST_SHOWN = 3000;

  private static final double MARGIN = 8;

  /** A seam's mark leaves out this share of each end, so that marks do not cross at corners. */
  private static final double INSET = 0.25;

  private final ViewerModel model;
  private final Path outlines = Controls.styled(new Path(), "tile-outline");
  private final Map<Grade, Path> seams = new EnumMap<>(Grade.class);

  TilingLayer(ViewerModel model) {
    this.model = model;
    getChildren().add(outlines);
    for (Grade grade : Grade.values()) {
      seams.put(grade, Controls.styled(new Path(), "seam", grade.styleClass()));
    }
    getChildren().addAll(seams.values());
    List.of(
            model.overlay().tilingProperty(),
            model.camera().viewportProperty(),
            model.camera().positionProperty())
        .forEach(value -> value.subscribe((_, _) -> redraw()));
  }

  private void redraw() {
    TileOutlines tiling = model.overlay().tilingProperty().get();
    setVisible(tiling != null);
    if (tiling != null) {
      outlines.getElements().setAll(trace(tiling.tiles(), this::outline));
      seams.forEach(
          (grade, path) -> path.getElements().setAll(trace(tiling.seams(grade), this::mark)));
    }
  }

  private List<PathElement> trace(List<Box> boxes, Function<Rectangle2D, List<PathElement>> shape) {
    Axis depth = model.camera().plane().depth();
    long slice = model.camera().position().get(depth);
    Viewport view = model.camera().viewport();
    List<Rectangle2D> shown =
        boxes.stream()
            .filter(box -> box.min().get(depth) <= slice && slice < box.max().get(depth))
            .map(this::onScreen)
            .filter(area -> area.intersects(0, 0, view.width(), view.height()))
            .limit(MOST_SHOWN + 1)
            .toList();
    return shown.size() > MOST_SHOWN
        ? List.of()
        : shown.stream().flatMap(area -> shape.apply(area).stream()).toList();
  }

  private List<PathElement> outline(Rectangle2D area) {
    return List.of(
        new MoveTo(clipX(area.getMinX()), clipY(area.getMinY())),
        new HLineTo(clipX(area.getMaxX())),
        new VLineTo(clipY(area.getMaxY())),
        new HLineTo(clipX(area.getMinX())),
        new ClosePath());
  }

  /** A line along the middle of an overlap. */
  private List<PathElement> mark(Rectangle2D area) {
    boolean isUpright = area.getHeight() > area.getWidth();
    double x = area.getWidth() * (isUpright ? 0.5 : INSET);
    double y = area.getHeight() * (isUpright ? INSET : 0.5);
    return List.of(
        new MoveTo(clipX(area.getMinX() + x), clipY(area.getMinY() + y)),
        new LineTo(clipX(area.getMaxX() - x), clipY(area.getMaxY() - y)));
  }

  private Rectangle2D onScreen(Box box) {
    Plane plane = model.camera().plane();
    Viewport view = model.camera().viewport();
    double left = view.toX((double) box.min().get(plane.across()));
    double top = view.toY((double) box.min().get(plane.down()));
    return new Rectangle2D(
        left,
        top,
        view.toX((double) box.max().get(plane.across())) - left,
        view.toY((double) box.max().get(plane.down())) - top);
  }

  /** To just beyond the screen, since a zoomed tile may be millions of pixels wide. */
  private double clipX(double x) {
    return Math.floor(Math.clamp(x, -MARGIN, model.camera().viewport().width() + MARGIN)) + 0.5;
  }

  private double clipY(double y) {
    return Math.floor(Math.clamp(y, -MARGIN, model.camera().viewport().height() + MARGIN)) + 0.5;
  }
}
