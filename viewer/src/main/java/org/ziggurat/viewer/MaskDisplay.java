package org.ziggurat.viewer;

import javafx.beans.property.BooleanProperty;

/** Whether one mask is drawn over the image. */
public record MaskDisplay(String name, BooleanProperty visibleProperty) {}
