package org.ziggurat.app.window;

import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleBinding;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableDoubleValue;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.ziggurat.viewer.Controls;

/**
 * A pane at one side of the window, with a grip on its inner edge. The grip is dragged or moved
 * with the arrow keys, and a double click or Home gives back the usual size. Unlike a split pane's
 * divider, it keeps its pixels when the window is resized.
 */
final class ResizablePane extends StackPane {
  private static final double KEY_STEP = 16;

  private final boolean isUpright;
  private final int outwards;
  private final DoubleProperty chosen;
  private final Limits limits;
  private double pressedAt;
  private double sizeThen;

  /** The sizes in pixels. The usual one and the most may follow the content and the window. */
  record Limits(double least, ObservableDoubleValue usual, ObservableDoubleValue most) {
    double clamp(double size) {
      return Math.clamp(size, least, Math.max(least, most.get()));
    }
  }

  /** {@code chosen} is the size that the user has given it, or 0. */
  ResizablePane(String name, Node content, Side side, DoubleProperty chosen, Limits limits) {
    this.chosen = chosen;
    this.limits = limits;
    isUpright = side.isVertical();
    outwards = side == Side.LEFT ? 1 : -1;
    DoubleBinding size =
        Bindings.createDoubleBinding(
            () -> limits.clamp(chosen.get() > 0 ? chosen.get() : limits.usual.get()),
            chosen,
            limits.usual,
            limits.most);
    (isUpright ? prefWidthProperty() : prefHeightProperty()).bind(size);
    setMinSize(0, 0);
    Region grip = Controls.named("resize-" + name, "Resize the " + name, new Region());
    grip.getStyleClass().addAll("grip", isUpright ? "upright" : "level");
    grip.setAccessibleRole(AccessibleRole.THUMB);
    grip.setFocusTraversable(true);
    setAlignment(grip, side == Side.LEFT ? Pos.CENTER_RIGHT : Pos.TOP_LEFT);
    grip.setOnMousePressed(this::pressed);
    grip.setOnMouseDragged(event -> resize(sizeThen + outwards * (along(event) - pressedAt)));
    grip.setOnKeyPressed(this::typed);
    getChildren().addAll(content, grip);
  }

  private double along(MouseEvent event) {
    return isUpright ? event.getScreenX() : event.getScreenY();
  }

  private double size() {
    return isUpright ? getPrefWidth() : getPrefHeight();
  }

  private void resize(double size) {
    chosen.set(limits.clamp(size));
  }

  private void pressed(MouseEvent event) {
    if (event.getClickCount() == 2) {
      chosen.set(0);
    }
    pressedAt = along(event);
    sizeThen = size();
  }

  private void typed(KeyEvent event) {
    switch (event.getCode()) {
      case LEFT, UP -> resize(size() - outwards * KEY_STEP);
      case RIGHT, DOWN -> resize(size() + outwards * KEY_STEP);
      case HOME -> chosen.set(0);
      default -> {
        return;
      }
    }
    event.consume();
  }
}
