package org.ziggurat.viewer;

import java.nio.IntBuffer;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.ziggurat.viewer.render.Frame;

/** The picture itself, with what is drawn over it. */
final class SliceCanvas extends Region {
  private static final PseudoClass PICTURED = PseudoClass.getPseudoClass("pictured");

  private final ViewerModel model;
  private final ImageView picture = new ImageView();
  private final Label problem = Controls.paragraph("", "slice-problem");
  private final ObservableValue<Number> outputScale =
      sceneProperty()
          .flatMap(Scene::windowProperty)
          .flatMap(Window::outputScaleXProperty)
          .orElse(1);
  private @Nullable PixelBuffer<IntBuffer> pixels;

  SliceCanvas(ViewerModel model) {
    this.model = model;
    Controls.named(
        "slice",
        "The image. Arrow keys pan, plus and minus zoom, Page Up and Page Down change the slice.",
        Controls.styled(this, "slice-canvas"));
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setFocusTraversable(true);
    setMinSize(120, 120);
    setPrefSize(640, 480);
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    picture.setManaged(false);
    picture.setSmooth(false);
    problem.setId("slice-problem");
    problem.textProperty().bind(model.problemProperty());
    problem.visibleProperty().bind(model.problemProperty().isNotEmpty());
    problem.textProperty().subscribe(this::requestLayout);
    Overlay overlay = new Overlay(model);
    getChildren().addAll(picture, overlay, problem);
    model.frameProperty().subscribe(this::show);
    layoutBoundsProperty().subscribe(_ -> resizeCamera());
    outputScale.subscribe(_ -> resizeCamera());
    new Gestures(model, overlay).listenTo(this);
  }

  /** What is in view with its scale bar, at the screen's own resolution. */
  Image picture() {
    SnapshotParameters parameters = new SnapshotParameters();
    double scale = model.camera().pixelScale();
    parameters.setTransform(new Scale(scale, scale));
    pseudoClassStateChanged(PICTURED, true);
    Image image = snapshot(parameters, null);
    pseudoClassStateChanged(PICTURED, false);
    return image;
  }

  private void resizeCamera() {
    model.camera().resize(getWidth(), getHeight(), outputScale.getValue().doubleValue());
  }

  private void show(@Nullable Frame frame) {
    if (frame == null) {
      pixels = null;
      picture.setImage(null);
      return;
    }
    int width = frame.view().width();
    int height = frame.view().height();
    if (pixels == null || pixels.getWidth() != width || pixels.getHeight() != height) {
      pixels =
          new PixelBuffer<>(
              width,
              height,
              IntBuffer.allocate(width * height),
              PixelFormat.getIntArgbPreInstance());
      picture.setImage(new WritableImage(pixels));
    }
    pixels.updateBuffer(
        target -> {
          target.getBuffer().put(0, frame.argb(), 0, width * height);
          return null;
        });
    picture.setFitWidth(width / model.camera().pixelScale());
    picture.setFitHeight(height / model.camera().pixelScale());
  }

  @Override
  protected void layoutChildren() {
    double width = Math.min(getWidth() - 24, problem.prefWidth(-1));
    problem.resizeRelocate((getWidth() - width) / 2, 12, width, problem.prefHeight(width));
  }
}
