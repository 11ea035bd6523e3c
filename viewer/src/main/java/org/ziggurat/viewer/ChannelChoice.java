package org.ziggurat.viewer;

import java.util.Optional;
import org.ziggurat.image.ChannelDisplay;

/**
 * What a user has chosen for a channel, in place of what its image says.
 *
 * @param rgb as 0xRRGGBB
 */
public record ChannelChoice(Optional<Integer> rgb, Optional<ChannelDisplay.Window> range) {
  public static final ChannelChoice NONE = new ChannelChoice(Optional.empty(), Optional.empty());

  public ChannelChoice withRgb(int newRgb) {
    return new ChannelChoice(Optional.of(newRgb), range);
  }

  public ChannelChoice withRange(Optional<ChannelDisplay.Window> newRange) {
    return new ChannelChoice(rgb, newRange);
  }
}
