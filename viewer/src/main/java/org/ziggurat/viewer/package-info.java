/**
 * A slice viewer over any {@link org.ziggurat.image.Source}. A {@link
 * org.ziggurat.viewer.ViewerModel} holds the state; {@link org.ziggurat.viewer.SliceViewer}, {@link
 * org.ziggurat.viewer.ChannelPanel} and {@link org.ziggurat.viewer.SeriesStrip} show it. Their
 * colours come from an AtlantaFX theme.
 */
@NullMarked
package org.ziggurat.viewer;

import org.jspecify.annotations.NullMarked;
