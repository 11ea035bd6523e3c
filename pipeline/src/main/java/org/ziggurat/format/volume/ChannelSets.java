package org.ziggurat.format.volume;

import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/** Names the channels that the parts of one stored value become. */
public final class ChannelSets {
  private ChannelSets() {}

  /** An image of red, green, blue and perhaps alpha; any other is left as it is. */
  public static ImageInfo colour(ImageInfo info) {
    if (info.shape().c() != 3 && info.shape().c() != 4) {
      return info;
    }
    return info.withChannels((c, _) -> c < 3 ? Channel.RGB.get(c) : new Channel("Alpha", 0xFFFFFF))
        .withKind(ImageInfo.Kind.RGB);
  }

  /** An image whose channels are in turn the real and the imaginary part of a number. */
  public static ImageInfo complex(ImageInfo info) {
    return info.withChannels(
        (c, channel) ->
            channel.withName(
                (c % 2 == 0 ? "Real" : "Imaginary") + (info.shape().c() > 2 ? " " + c / 2 : "")));
  }
}
