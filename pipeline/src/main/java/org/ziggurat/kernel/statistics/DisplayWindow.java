package org.ziggurat.kernel.statistics;

import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/**
 * How to show a channel.
 *
 * @param min the least value in the data
 * @param max the greatest; one more than {@code min} if all are equal
 * @param start the value to show as black
 * @param end the value to show at full brightness
 */
public record DisplayWindow(double min, double max, double start, double end) {
  /** The share of voxels that may saturate at each end. */
  private static final double SATURATED = 0.001;

  static DisplayWindow of(ImageInfo info, Range range, Histogram histogram) {
    if (info.kind() == ImageInfo.Kind.RGB && info.type() == VoxelType.UINT8) {
      return new DisplayWindow(0, 255, 0, 255);
    }
    double min = range.isEmpty() ? 0 : range.min();
    double max = range.max() > min ? range.max() : min + 1;
    double start = Math.max(min, histogram.quantile(SATURATED));
    double end = Math.min(max, histogram.quantile(1 - SATURATED));
    boolean stretches = info.kind() == ImageInfo.Kind.INTENSITY && start < end;
    return stretches
        ? new DisplayWindow(min, max, start, end)
        : new DisplayWindow(min, max, min, max);
  }
}
