package org.ziggurat.plan;

/**
 * A table of the objects in a mask, as measured in an image.
 *
 * @param image an index into the plan's pyramids, as is {@code mask}
 */
public record PlannedTable(int image, int mask) {}
