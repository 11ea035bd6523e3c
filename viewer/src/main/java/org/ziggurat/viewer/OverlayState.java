package org.ziggurat.viewer;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;

/**
 * What is drawn over the image, besides its masks.
 *
 * @param chunkGridProperty whether the stored blocks of the level in view are outlined
 * @param croppingProperty whether the next drag draws a crop
 * @param cropProperty the region that is outlined as a crop, or null; a drag sets it when it ends
 * @param cropAdjustableProperty whether that outline has handles, which set it too
 * @param coverageProperty the written cells to tint, or null; redrawn each time it is set
 * @param tilingProperty the tiles of a mosaic to outline, with their seams, or null
 */
public record OverlayState(
    BooleanProperty chunkGridProperty,
    BooleanProperty croppingProperty,
    ObjectProperty<@Nullable Box> cropProperty,
    BooleanProperty cropAdjustableProperty,
    ObjectProperty<@Nullable Coverage> coverageProperty,
    ObjectProperty<@Nullable TileOutlines> tilingProperty) {
  OverlayState() {
    this(
        new SimpleBooleanProperty(),
        new SimpleBooleanProperty(),
        new SimpleObjectProperty<>(),
        new SimpleBooleanProperty(),
        new SimpleObjectProperty<>(),
        new SimpleObjectProperty<>());
  }
}
