package org.ziggurat.format.volume;

import org.ziggurat.image.Axis;

/** One dimension of a stored array, and the axis that it becomes. */
public record Extent(Axis axis, long size) {}
