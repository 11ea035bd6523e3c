package org.ziggurat.viewer.render;

/**
 * How one mask lies over the image.
 *
 * @param opacity from 0 to 1
 * @param isOutlined whether only the edges of its objects are drawn
 */
public record MaskStyle(int mask, double opacity, boolean isOutlined) {}
