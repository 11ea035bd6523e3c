package org.ziggurat.viewer;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/** Which slice is looked at, and how closely. It keeps the slice fitted until the user zooms. */
public final class Camera {
  /** A smaller region is shown as if it were this many voxels wide. */
  private static final double LEAST_REGION = 16;

  private final ObjectProperty<Plane> plane = new SimpleObjectProperty<>(Plane.XY);
  private final ObjectProperty<Coords> position = new SimpleObjectProperty<>(Coords.ZEROS);
  private final ObjectProperty<Viewport> viewport = new SimpleObjectProperty<>(Viewport.EMPTY);
  private Coords shape = Coords.ONES;
  private Calibration calibration = Calibration.NONE;
  private double pixelScale = 1;
  private boolean fitted = true;

  Camera() {}

  public ReadOnlyObjectProperty<Plane> planeProperty() {
    return plane;
  }

  /** The time point, and the slice along each axis. */
  public ReadOnlyObjectProperty<Coords> positionProperty() {
    return position;
  }

  public ReadOnlyObjectProperty<Viewport> viewportProperty() {
    return viewport;
  }

  public Plane plane() {
    return plane.get();
  }

  public Coords position() {
    return position.get();
  }

  public Viewport viewport() {
    return viewport.get();
  }

  /** Switches to another plane, through the point at the centre of the screen. */
  public void setPlane(Plane next) {
    if (next != plane()) {
      moveTo(plane().across(), (long) viewport().centreU());
      moveTo(plane().down(), (long) viewport().centreV());
      plane.set(next);
      fit();
    }
  }

  /** Goes to a slice or a time point, or to the nearest that exists. */
  public void moveTo(Axis axis, long index) {
    Coords next = position().with(axis, Math.clamp(index, 0, shape.get(axis) - 1));
    if (!next.equals(position())) {
      position.set(next);
    }
  }

  /** Centres a region's middle slice, and zooms only if the region would be tiny or cut off. */
  public void show(Box region) {
    Coords middle = region.min().plus(region.max()).minus(Coords.ONES).floorDiv(Coords.of(_ -> 2));
    List.of(Axis.T, Axis.Z, Axis.Y, Axis.X).forEach(axis -> moveTo(axis, middle.get(axis)));
    Viewport now = viewport();
    double columns = (double) region.shape().get(plane().across());
    double rows = (double) region.shape().get(plane().down());
    double filling =
        now.fitting(Math.max(columns, LEAST_REGION), Math.max(rows, LEAST_REGION), now.aspect())
            .zoom();
    moveView(
        new Viewport(
            now.width(),
            now.height(),
            (double) region.min().get(plane().across()) + columns / 2,
            (double) region.min().get(plane().down()) + rows / 2,
            Math.clamp(now.zoom(), filling / 16, filling),
            now.aspect()));
  }

  public void step(Axis axis, long steps) {
    moveTo(axis, position().get(axis) + steps);
  }

  public void fit() {
    fitted = true;
    Spacing across = calibration.get(plane().across());
    Spacing down = calibration.get(plane().down());
    double aspect = across.physical() == down.physical() ? down.step() / across.step() : 1;
    viewport.set(viewport().fitting(size(plane().across()), size(plane().down()), aspect));
  }

  /** Gives each voxel one physical pixel. */
  public void actualSize() {
    zoom(1 / magnification());
  }

  /** Physical pixels for each voxel. */
  public double magnification() {
    return viewport().zoom() * pixelScale;
  }

  public void zoom(double factor) {
    zoomAbout(viewport().width() / 2, viewport().height() / 2, factor);
  }

  public void zoomAbout(double x, double y, double factor) {
    moveView(viewport().zoomedAbout(x, y, factor));
  }

  public void pan(double dx, double dy) {
    moveView(viewport().panned(dx, dy));
  }

  /** Sets the size of the screen area, and how many physical pixels make one unit. */
  public void resize(double width, double height, double newPixelScale) {
    pixelScale = newPixelScale;
    viewport.set(viewport().resized(width, height));
    if (fitted) {
      fit();
    }
  }

  double pixelScale() {
    return pixelScale;
  }

  /**
   * Switches to an image. With {@code keepView}, one of the same shape keeps the current view, and
   * one of another shape keeps the plane and the time point.
   */
  void setImage(ImageInfo info, boolean keepView) {
    Coords next = info.shape().with(Axis.C, 1);
    boolean same = keepView && next.equals(shape);
    boolean rescaled =
        Math.abs(depthRatio(info.calibration()) / depthRatio(calibration) - 1) > 1e-6;
    Coords before = shape;
    shape = next;
    calibration = info.calibration();
    if (!same) {
      plane.set(keepView && shape.z() > 1 ? plane() : Plane.XY);
      Coords middle = new Coords(0, 0, shape.z() / 2, shape.y() / 2, shape.x() / 2);
      Coords at = position();
      position.set(
          Coords.of(
              axis ->
                  keepView && before.get(axis) == next.get(axis)
                      ? at.get(axis)
                      : middle.get(axis)));
    }
    if (!same || fitted || rescaled) {
      fit();
    }
  }

  private double depthRatio(Calibration of) {
    return of.get(plane().down()).step() / of.get(plane().across()).step();
  }

  private void moveView(Viewport next) {
    fitted = false;
    viewport.set(next.clampedTo(size(plane().across()), size(plane().down())));
  }

  private double size(Axis axis) {
    return (double) shape.get(axis);
  }
}
