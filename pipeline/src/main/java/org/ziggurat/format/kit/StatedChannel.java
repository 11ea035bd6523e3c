package org.ziggurat.format.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/**
 * What a file says of a channel.
 *
 * @param name blank if the file gives none
 * @param rgb the colour as 0xRRGGBB, if the file gives one
 */
public record StatedChannel(String name, OptionalInt rgb) {
  /** This channel, with the name or colour of another where it has none. */
  public Channel or(Channel usual) {
    return usual.withName(name.isBlank() ? usual.name() : name).withRgb(rgb.orElse(usual.rgb()));
  }

  /** An image with what is stated for each of its channels, by index. */
  public static ImageInfo applyAll(ImageInfo image, IntFunction<StatedChannel> stated) {
    List<Channel> channels = new ArrayList<>();
    for (Channel usual : image.channels()) {
      channels.add(stated.apply(channels.size()).or(usual));
    }
    return image.withChannels(channels);
  }
}
