package org.ziggurat.viewer;

import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/** What the mouse, the trackpad and the keys do on the picture. */
final class Gestures {
  static final double ZOOM_STEP = Math.sqrt(2);

  private static final double PAN_PIXELS = 48;
  private static final double SCROLL_PER_DOUBLING = 120;
  private static final double SCROLL_PER_SLICE = 32;
  private static final double GRIP_PIXELS = 8;

  private final ViewerModel model;
  private final Camera camera;
  private final Overlay overlay;
  private Drag drag = Drag.PAN;
  private Point2D start = Point2D.ZERO;
  private Point2D last = Point2D.ZERO;
  private Optional<CropHandle> handle = Optional.empty();
  private double scrolled;
  private boolean swiping;

  private enum Drag {
    PAN,
    CROP,
    HANDLE,
    DIVIDER
  }

  Gestures(ViewerModel model, Overlay overlay) {
    this.model = model;
    this.overlay = overlay;
    camera = model.camera();
  }

  void listenTo(Region canvas) {
    canvas.setOnMousePressed(
        event -> {
          canvas.requestFocus();
          handle = handleAt(event);
          drag = event.getButton() == MouseButton.SECONDARY ? Drag.PAN : dragAt(event);
          start = new Point2D(event.getX(), event.getY());
          last = start;
        });
    canvas.setOnMouseMoved(event -> canvas.setCursor(cursorAt(event)));
    canvas.setOnMouseDragged(this::dragged);
    canvas.setOnMouseReleased(this::released);
    canvas.setOnScrollStarted(_ -> swiping = true);
    canvas.setOnScrollFinished(_ -> swiping = false);
    canvas.setOnScroll(this::scroll);
    canvas.setOnZoom(event -> camera.zoomAbout(event.getX(), event.getY(), event.getZoomFactor()));
    canvas.setOnKeyPressed(this::press);
    canvas.setOnKeyTyped(event -> type(event.getCharacter()));
    model
        .overlay()
        .croppingProperty()
        .subscribe(
            on -> {
              if (on) {
                canvas.requestFocus();
              }
            });
  }

  private Optional<CropHandle> handleAt(MouseEvent event) {
    Box crop = model.overlay().cropProperty().get();
    if (crop == null || crop.isEmpty() || !model.overlay().cropAdjustableProperty().get()) {
      return Optional.empty();
    }
    return CropHandle.ALL.stream()
        .filter(
            each ->
                each.onScreen(crop, camera.plane(), camera.viewport())
                        .distance(event.getX(), event.getY())
                    <= GRIP_PIXELS)
        .findFirst();
  }

  private Drag dragAt(MouseEvent event) {
    double divider = model.splitProperty().get() * camera.viewport().width();
    if (model.comparingProperty().get() && Math.abs(event.getX() - divider) <= GRIP_PIXELS) {
      return Drag.DIVIDER;
    }
    if (model.overlay().croppingProperty().get()) {
      return Drag.CROP;
    }
    return handleAt(event).isPresent() ? Drag.HANDLE : Drag.PAN;
  }

  private Cursor cursorAt(MouseEvent event) {
    return switch (dragAt(event)) {
      case HANDLE -> handleAt(event).orElseThrow().cursor();
      case PAN -> Cursor.DEFAULT;
      case CROP -> Cursor.CROSSHAIR;
      case DIVIDER -> Cursor.H_RESIZE;
    };
  }

  private void dragged(MouseEvent event) {
    Point2D now = new Point2D(event.getX(), event.getY());
    switch (drag) {
      case PAN -> camera.pan(now.getX() - last.getX(), now.getY() - last.getY());
      case CROP -> overlay.setDraft(cropBetween(start, now).orElse(null));
      case HANDLE -> overlay.setDraft(adjusted(now).orElse(null));
      case DIVIDER ->
          model.splitProperty().set(Math.clamp(now.getX() / camera.viewport().width(), 0, 1));
    }
    last = now;
  }

  private void released(MouseEvent event) {
    if (event.getButton() == MouseButton.SECONDARY) {
      return;
    }
    if (drag == Drag.CROP) {
      overlay.setDraft(null);
      cropBetween(start, new Point2D(event.getX(), event.getY())).ifPresent(this::setCrop);
    } else if (drag == Drag.HANDLE) {
      overlay.setDraft(null);
      adjusted(new Point2D(event.getX(), event.getY())).ifPresent(this::setCrop);
    } else if (event.getClickCount() == 2 && event.isStillSincePress()) {
      camera.fit();
    } else if (drag == Drag.PAN && event.isStillSincePress()) {
      model.clicked(new Point2D(event.getX(), event.getY()));
    }
  }

  /** The crop, with the handle that is held taken to a point. */
  private Optional<Box> adjusted(Point2D to) {
    Viewport view = camera.viewport();
    long columns = Math.round(view.toU(to.getX()) - view.toU(start.getX()));
    long rows = Math.round(view.toV(to.getY()) - view.toV(start.getY()));
    Box crop = model.overlay().cropProperty().get();
    return crop == null
        ? Optional.empty()
        : model
            .info()
            .flatMap(
                info ->
                    handle.map(
                        held -> held.dragged(crop, camera.plane(), columns, rows, info.shape())));
  }

  private void setCrop(Box crop) {
    model.overlay().cropProperty().set(crop);
    model.overlay().croppingProperty().set(false);
  }

  /** Changes only the two axes on screen, so that a crop can be refined in another plane. */
  private Optional<Box> cropBetween(Point2D a, Point2D b) {
    Viewport view = camera.viewport();
    Plane plane = camera.plane();
    Box before = model.overlay().cropProperty().get();
    return model
        .info()
        .map(ImageInfo::bounds)
        .map(
            bounds -> {
              Box crop = before == null ? bounds : before;
              crop = span(crop, plane.across(), view.toU(a.getX()), view.toU(b.getX()));
              crop = span(crop, plane.down(), view.toV(a.getY()), view.toV(b.getY()));
              return crop.intersect(bounds);
            })
        .filter(crop -> !crop.isEmpty());
  }

  private static Box span(Box box, Axis axis, double one, double other) {
    return box.with(axis, Math.round(Math.min(one, other)), Math.round(Math.max(one, other)));
  }

  /** A wheel zooms and two fingers pan; with Shift, either changes the slice. */
  private void scroll(ScrollEvent event) {
    if (event.isShiftDown()) {
      scrolled += event.getDeltaY() + event.getDeltaX();
      if (Math.abs(scrolled) >= SCROLL_PER_SLICE) {
        camera.step(camera.plane().depth(), (long) Math.signum(scrolled));
        scrolled = 0;
      }
    } else if ((swiping || event.isInertia()) && !event.isShortcutDown()) {
      camera.pan(event.getDeltaX(), event.getDeltaY());
    } else {
      camera.pan(event.getDeltaX(), 0);
      double factor = Math.pow(2, event.getDeltaY() / SCROLL_PER_DOUBLING);
      camera.zoomAbout(event.getX(), event.getY(), factor);
    }
    event.consume();
  }

  private void press(KeyEvent event) {
    Axis stepped = event.isShiftDown() ? Axis.T : camera.plane().depth();
    Viewport view = camera.viewport();
    switch (event.getCode()) {
      case LEFT -> camera.pan(PAN_PIXELS, 0);
      case RIGHT -> camera.pan(-PAN_PIXELS, 0);
      case UP -> camera.pan(0, PAN_PIXELS);
      case DOWN -> camera.pan(0, -PAN_PIXELS);
      case PAGE_UP -> camera.step(stepped, 1);
      case PAGE_DOWN -> camera.step(stepped, -1);
      case HOME -> camera.moveTo(stepped, 0);
      case END -> camera.moveTo(stepped, Long.MAX_VALUE);
      case ESCAPE -> model.overlay().croppingProperty().set(false);
      case ENTER -> {
        if (model.overlay().croppingProperty().get()) {
          cropBetween(Point2D.ZERO, new Point2D(view.width(), view.height()))
              .ifPresent(this::setCrop);
        }
      }
      default -> {
        return;
      }
    }
    event.consume();
  }

  /** Goes by character and not by key, since keyboard layouts differ. */
  private void type(String character) {
    switch (character) {
      case "+", "=" -> camera.zoom(ZOOM_STEP);
      case "-" -> camera.zoom(1 / ZOOM_STEP);
      case "0" -> camera.fit();
      case "1" -> camera.actualSize();
      case "." -> camera.step(camera.plane().depth(), 1);
      case "," -> camera.step(camera.plane().depth(), -1);
      default -> {}
    }
  }
}
