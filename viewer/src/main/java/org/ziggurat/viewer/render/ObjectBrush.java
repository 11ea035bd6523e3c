package org.ziggurat.viewer.render;

import org.jspecify.annotations.Nullable;
import org.ziggurat.viewer.render.ScreenTiles.Patch;

/** Paints one patch of labels. */
final class ObjectBrush implements Raster.Brush {
  private static final int OPAQUE = 0xFF000000;
  private static final int WHITE = 0xFFFFFFFF;

  /** Below this many pixels for each voxel, borders would hide the colours of small objects. */
  private static final double LEAST_ZOOM_FOR_BORDERS = 1;

  private final PatchValues objects;
  private final int columns;
  private final int rows;
  private final ObjectStyle.@Nullable Colours colours;
  private final long time;
  private final long selected;
  private final boolean hasBorders;
  private final boolean isOverlay;
  private long lastObject;
  private int lastColour;

  /** An overlay leaves the background as it is, and lets the image show through plain objects. */
  ObjectBrush(Patch patch, PatchValues objects, ObjectStyle style, View view, boolean isOverlay) {
    this.objects = objects;
    this.isOverlay = isOverlay;
    columns = patch.columns();
    rows = patch.rows();
    colours = style.colours().orElse(null);
    time = view.position().t();
    selected = style.selectedTime() == time ? style.selectedLabel() : 0;
    hasBorders = view.viewport().zoom() >= LEAST_ZOOM_FOR_BORDERS;
  }

  @Override
  public int colour(int x, int y, int below) {
    long object = objects.bits(x, y);
    int under = isOverlay ? below : OPAQUE;
    if (object == 0) {
      return under;
    }
    if (object == selected && isNearEdge(x, y)) {
      return WHITE;
    }
    if (colours == null) {
      return isOverlay ? mix(under, hueOf(object)) : OPAQUE | hueOf(object);
    }
    if (object != lastObject) {
      lastObject = object;
      lastColour = colours.of(time, object);
    }
    if (lastColour < 0) {
      return under;
    }
    // These colours are opaque, so that they can be read off a legend.
    boolean isBorder = hasBorders && (differs(object, x - 1, y) || differs(object, x, y - 1));
    return isBorder ? mix(0, lastColour) : OPAQUE | lastColour;
  }

  private boolean isNearEdge(int x, int y) {
    return differs(selected, x - 2, y)
        || differs(selected, x + 2, y)
        || differs(selected, x, y - 2)
        || differs(selected, x, y + 2);
  }

  private boolean differs(long object, int x, int y) {
    return x >= 0 && y >= 0 && x < columns && y < rows && objects.bits(x, y) != object;
  }

  private static int mix(int one, int other) {
    return OPAQUE | (((one & 0xFEFEFE) >> 1) + ((other & 0xFEFEFE) >> 1));
  }

  /** Steps round the hues by the golden ratio, so that neighbouring numbers differ most. */
  private static int hueOf(long object) {
    int hue = (int) (((object * 0x9E3779B97F4A7C15L) >>> 54) * 3 / 2);
    return shade(hue + 1536) << 16 | shade(hue + 1024) << 8 | shade(hue + 512);
  }

  /** One primary's share of a hue, on a wheel of 1536 steps. */
  private static int shade(int hue) {
    return Math.clamp(Math.abs(hue % 1536 - 768) - 256, 60, 255);
  }
}
