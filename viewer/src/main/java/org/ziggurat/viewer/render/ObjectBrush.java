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
  private final boolean isOutlined;

  /** The objects' share of a pixel, in 256ths. */
  private final int share;

  private long lastObject;
  private int lastColour;

  /** An overlay leaves the background as it is. Without one, the labels are the image itself. */
  ObjectBrush(
      Patch patch, PatchValues objects, ObjectStyle style, View view, @Nullable MaskStyle overlay) {
    this.objects = objects;
    isOverlay = overlay != null;
    isOutlined = overlay != null && overlay.isOutlined();
    // At the usual opacity of a half, thin lines and a legend's colours are already solid.
    int gain = isOutlined || style.colours().isPresent() ? 512 : 256;
    share = overlay == null ? 256 : (int) Math.min(256, gain * overlay.opacity());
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
    if (object == selected && isAtEdge(object, x, y, 2)) {
      return WHITE;
    }
    if (isOutlined && !isAtEdge(object, x, y, 1)) {
      return under;
    }
    if (colours == null) {
      return mix(under, hueOf(object), share);
    }
    if (object != lastObject) {
      lastObject = object;
      lastColour = colours.of(time, object);
    }
    if (lastColour < 0) {
      return under;
    }
    boolean isBorder =
        hasBorders && !isOutlined && (differs(object, x - 1, y) || differs(object, x, y - 1));
    return mix(under, isBorder ? mix(0, lastColour, 128) : lastColour, share);
  }

  private boolean isAtEdge(long object, int x, int y, int reach) {
    return differs(object, x - reach, y)
        || differs(object, x + reach, y)
        || differs(object, x, y - reach)
        || differs(object, x, y + reach);
  }

  private boolean differs(long object, int x, int y) {
    return x >= 0 && y >= 0 && x < columns && y < rows && objects.bits(x, y) != object;
  }

  private static int mix(int under, int over, int share) {
    int redBlue = (under & 0xFF00FF) * (256 - share) + (over & 0xFF00FF) * share;
    int green = (under & 0xFF00) * (256 - share) + (over & 0xFF00) * share;
    return OPAQUE | ((redBlue >>> 8) & 0xFF00FF) | ((green >>> 8) & 0xFF00);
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
