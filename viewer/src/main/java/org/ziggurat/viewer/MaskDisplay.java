package org.ziggurat.viewer;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import org.ziggurat.viewer.render.MaskStyle;

/**
 * How one mask is drawn over the image.
 *
 * @param opacityProperty from 0 to 1
 * @param outlinedProperty whether only the edges of its objects are drawn
 */
public record MaskDisplay(
    String name,
    BooleanProperty visibleProperty,
    DoubleProperty opacityProperty,
    BooleanProperty outlinedProperty) {
  MaskDisplay(String name) {
    this(
        name,
        new SimpleBooleanProperty(true),
        new SimpleDoubleProperty(0.5),
        new SimpleBooleanProperty());
  }

  /** Takes over the user's choices for the same mask of another version of the image. */
  void adopt(MaskDisplay other) {
    visibleProperty.set(other.visibleProperty.get());
    opacityProperty.set(other.opacityProperty.get());
    outlinedProperty.set(other.outlinedProperty.get());
  }

  MaskStyle style(int index) {
    return new MaskStyle(index, opacityProperty.get(), outlinedProperty.get());
  }
}
