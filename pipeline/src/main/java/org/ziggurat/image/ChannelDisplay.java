package org.ziggurat.image;

import java.util.Optional;

/**
 * How the source's own program shows a channel.
 *
 * @param range the one that someone chose; without it, an output gets one from the voxels
 * @param isInverted whether low values are bright, as in a white-is-zero TIFF
 * @param isHidden whether the channel was switched off
 */
public record ChannelDisplay(Optional<Window> range, boolean isInverted, boolean isHidden) {
  public static final ChannelDisplay USUAL = new ChannelDisplay(Optional.empty(), false, false);

  /** The values at the two ends of the colour scale, with {@code start < end}. */
  public record Window(double start, double end) {}

  public boolean isUsual() {
    return range.isEmpty() && !isInverted && !isHidden;
  }

  /** Ignores limits that are not finite and rising, which is how files say that none are set. */
  public ChannelDisplay withRange(double start, double end) {
    return start < end && Double.isFinite(end - start)
        ? new ChannelDisplay(Optional.of(new Window(start, end)), isInverted, isHidden)
        : this;
  }

  public ChannelDisplay withInverted(boolean inverted) {
    return new ChannelDisplay(range, inverted, isHidden);
  }

  public ChannelDisplay withHidden(boolean hidden) {
    return new ChannelDisplay(range, isInverted, hidden);
  }
}
