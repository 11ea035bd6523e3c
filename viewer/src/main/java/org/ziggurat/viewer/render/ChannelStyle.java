package org.ziggurat.viewer.render;

import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/**
 * How one channel is drawn.
 *
 * @param low the value drawn black, or NaN to take both limits from the slice
 * @param high the value drawn in the full colour
 */
public record ChannelStyle(int channel, int rgb, double low, double high) {
  private static final int MOST_CHANNELS_AT_FIRST = 6;

  public static ChannelStyle automatic(int channel, int rgb) {
    return new ChannelStyle(channel, rgb, Double.NaN, Double.NaN);
  }

  /** How a channel is drawn until the user says otherwise. A photograph keeps its colours. */
  public static ChannelStyle initial(ImageInfo info, int channel) {
    int rgb = info.channels().get(channel).rgb();
    return info.kind() == ImageInfo.Kind.RGB && info.type() == VoxelType.UINT8
        ? new ChannelStyle(channel, rgb, 0, 255)
        : automatic(channel, rgb == 0 ? 0xFFFFFF : rgb);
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
