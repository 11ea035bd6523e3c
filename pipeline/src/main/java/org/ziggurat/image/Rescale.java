package org.ziggurat.image;

/**
 * What stored values stand for: {@code slope * value + intercept}. It is recorded, never applied.
 *
 * @param unit of the result, such as HU; may be empty
 */
public record Rescale(double slope, double intercept, String unit) {}
