package org.ziggurat.viewer.render;

import java.nio.IntBuffer;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.viewer.tile.TileGrid;

/**
 * One picture for the screen.
 *
 * @param argb row by row, clear outside the image; only valid during the call that delivers it
 * @param complete whether nothing more will load for this view
 * @param grid what the image was drawn from
 * @param levels how many the image has stored, with full resolution
 * @param histograms of what is in view, by channel
 * @param problem why some of it could not be drawn, or not from the level that suits it
 */
public record Frame(
    View view,
    IntBuffer argb,
    boolean complete,
    TileGrid grid,
    int levels,
    Map<Integer, DisplayHistogram> histograms,
    Optional<String> problem) {}
