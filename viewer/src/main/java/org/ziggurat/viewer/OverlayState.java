package org.ziggurat.viewer;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;

/** What is drawn over the image, besides its masks. */
public final class OverlayState {
  private final BooleanProperty chunkGrid = new SimpleBooleanProperty();
  private final BooleanProperty cropping = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Box> crop = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Coverage> coverage = new SimpleObjectProperty<>();

  OverlayState() {}

  /** Whether the stored blocks of the level in view are outlined. */
  public BooleanProperty chunkGridProperty() {
    return chunkGrid;
  }

  /** Whether the next drag draws a crop. */
  public BooleanProperty croppingProperty() {
    return cropping;
  }

  /** The region that is outlined as a crop, or null. A drag sets it once, when it ends. */
  public ObjectProperty<@Nullable Box> cropProperty() {
    return crop;
  }

  /** The written cells to tint, or null. They are redrawn each time this is set. */
  public ObjectProperty<@Nullable Coverage> coverageProperty() {
    return coverage;
  }
}
