package org.ziggurat.viewer.render;

import java.util.List;
import org.ziggurat.image.Coords;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/**
 * Everything that decides a frame's pixels.
 *
 * @param position gives the time point, and the slice along the plane's depth
 * @param viewport in physical pixels
 * @param level the stored level to show, or a negative number for the best
 * @param split the share of the width, from the left, that shows the reference image
 * @param styles the visible channels
 * @param masks the visible masks
 */
public record View(
    Plane plane,
    Coords position,
    Viewport viewport,
    int level,
    double split,
    List<ChannelStyle> styles,
    List<MaskStyle> masks,
    ObjectStyle objects) {

  public int width() {
    return Math.max(1, (int) Math.ceil(viewport.width()));
  }

  public int height() {
    return Math.max(1, (int) Math.ceil(viewport.height()));
  }
}
