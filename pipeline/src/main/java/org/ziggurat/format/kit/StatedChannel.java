package org.ziggurat.format.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/**
 * What a file says of a channel.
 *
 * @param name blank if the file gives none
 * @param rgb the colour as 0xRRGGBB, if the file gives one
 */
public record StatedChannel(String name, OptionalInt rgb) {
  private static final Pattern TRANSMITTED_LIGHT =
      Pattern.compile(
          "(?i)bright.?field|transmi|(?<![a-z])(bf|dic|dia|tl|td|trans|phase|ph[0-3c]|t.?pmt|esid)(?![a-z])");

  /**
   * This channel, with the name or colour of another where it has none. Transmitted light is grey,
   * since a colour would make it look like a fluorophore.
   */
  public Channel or(Channel usual) {
    int otherwise =
        rgb.isEmpty() && TRANSMITTED_LIGHT.matcher(name).find() ? 0xFFFFFF : usual.rgb();
    return usual.withName(name.isBlank() ? usual.name() : name).withRgb(rgb.orElse(otherwise));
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
