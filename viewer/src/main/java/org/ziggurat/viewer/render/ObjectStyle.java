package org.ziggurat.viewer.render;

import java.util.Optional;

/**
 * How the objects of one layer are drawn, where that is not just a colour for each label.
 *
 * @param layer the index of a mask, or {@link #IMAGE}
 * @param selectedLabel the object that stands out, at one time point; 0 for none
 */
public record ObjectStyle(
    int layer, Optional<Colours> colours, long selectedLabel, long selectedTime) {
  /** The layer of an image that is itself labels. */
  public static final int IMAGE = -1;

  public static final ObjectStyle PLAIN = new ObjectStyle(IMAGE, Optional.empty(), 0, 0);

  /** Gives each object a colour that means something. It is called on the drawing thread. */
  @FunctionalInterface
  public interface Colours {
    /** As 0xRRGGBB, or negative for an object that is not to be drawn. */
    int of(long time, long label);
  }

  /** The style of a layer, which is plain unless it is this one's. */
  ObjectStyle of(int other) {
    return other == layer ? this : PLAIN;
  }
}
