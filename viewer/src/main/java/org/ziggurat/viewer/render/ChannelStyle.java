package org.ziggurat.viewer.render;

import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/**
 * How one channel is drawn.
 *
 * @param low the value drawn black, or NaN to take both limits from the slice
 * @param high the value drawn in the full colour
 * @param isInverted whether the two change places
 * @param gamma the power to which brightness is raised; below 1, dim values show better
 */
public record ChannelStyle(
    int channel, int rgb, double low, double high, boolean isInverted, double gamma) {
  private static final int MOST_CHANNELS_AT_FIRST = 6;

  /** NaN for both limits makes it automatic. */
  public ChannelStyle withRange(double newLow, double newHigh) {
    return new ChannelStyle(channel, rgb, newLow, newHigh, isInverted, gamma);
  }

  public ChannelStyle withRgb(int newRgb) {
    return new ChannelStyle(channel, newRgb, low, high, isInverted, gamma);
  }

  public ChannelStyle withGamma(double newGamma) {
    return new ChannelStyle(channel, rgb, low, high, isInverted, newGamma);
  }

  /** How a channel is drawn at first: as its file says. A photograph keeps its colours. */
  public static ChannelStyle initial(ImageInfo info, int index) {
    Channel channel = info.channels().get(index);
    boolean isPhotograph = info.kind() == ImageInfo.Kind.RGB && info.type() == VoxelType.UINT8;
    int rgb = channel.rgb() == 0 && !isPhotograph ? 0xFFFFFF : channel.rgb();
    ChannelStyle style =
        new ChannelStyle(index, rgb, Double.NaN, Double.NaN, channel.display().isInverted(), 1);
    return channel
        .display()
        .range()
        .map(range -> style.withRange(range.start(), range.end()))
        .orElse(isPhotograph ? style.withRange(0, 255) : style);
  }

  /** How many of an image's channels are shown until the user says otherwise. */
  public static int initialCount(ImageInfo info) {
    int most =
        switch (info.kind()) {
          case INTENSITY -> MOST_CHANNELS_AT_FIRST;
          case RGB -> 3;
          case PALETTE, LABELS -> 1;
        };
    return Math.min(most, info.channels().size());
  }

  public boolean isAutomatic() {
    return Double.isNaN(low);
  }
}
