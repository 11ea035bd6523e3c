package org.ziggurat.app.window;

import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** The stepped pyramid. */
final class Logo {
  private static final int SIDE = 128;
  private static final List<Color> STEPS =
      Stream.of("#8fd3ff", "#4fb0f5", "#2188e0", "#0b62c4").map(Color::web).toList();

  private Logo() {}

  static Node node() {
    Group steps = new Group();
    for (int step = 0; step < STEPS.size(); step++) {
      double width = 32 + 30.0 * step;
      Rectangle bar = new Rectangle((SIDE - width) / 2, 12 + 27.0 * step, width, 23);
      bar.setArcWidth(8);
      bar.setArcHeight(8);
      bar.setFill(STEPS.get(step));
      steps.getChildren().add(bar);
    }
    return steps;
  }

  static Image icon() {
    SnapshotParameters square = new SnapshotParameters();
    square.setFill(Color.TRANSPARENT);
    square.setViewport(new Rectangle2D(0, 0, SIDE, SIDE));
    // A stage ignores an icon in a snapshot's pixel format, so the pixels are copied.
    return new WritableImage(node().snapshot(square, null).getPixelReader(), SIDE, SIDE);
  }
}
