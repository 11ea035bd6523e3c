package org.ziggurat.operation;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * Says how each image's first channels are shown, and leaves the voxels alone. Photographs keep
 * their colours, and palette and label images take neither colours nor ranges.
 *
 * @param colours each as 0xRRGGBB, or nothing to keep the one that is there
 */
public record SetDisplay(
    List<Optional<Integer>> colours, List<Optional<ChannelDisplay.Window>> ranges)
    implements SeriesOperation {
  /** The display that the settings ask for, if any. */
  public static Optional<SetDisplay> of(Settings settings) {
    return settings.has(Options.CHANNEL_COLOURS) || settings.has(Options.DISPLAY_RANGES)
        ? Optional.of(
            new SetDisplay(
                settings.get(Options.CHANNEL_COLOURS).orElse(List.of()),
                settings.get(Options.DISPLAY_RANGES).orElse(List.of())))
        : Optional.empty();
  }

  @Override
  public Dataset apply(Dataset input) {
    requireChannels(input, Options.CHANNEL_COLOURS, colours.size(), SetDisplay::takesColours);
    requireChannels(input, Options.DISPLAY_RANGES, ranges.size(), SetDisplay::takesRanges);
    return SeriesOperation.super.apply(input);
  }

  @Override
  public Series apply(Series series) {
    ImageInfo info = series.image().info();
    if (takesColours(info)) {
      info = info.withChannels((c, each) -> at(colours, c).map(each::withRgb).orElse(each));
    }
    if (takesRanges(info)) {
      info = info.withChannels(this::withRange);
    }
    return new Series(new SourceWithInfo(series.image(), info), series.labels());
  }

  private Channel withRange(int index, Channel channel) {
    return at(ranges, index)
        .map(range -> channel.withDisplay(channel.display().withRange(range.start(), range.end())))
        .orElse(channel);
  }

  private static <T> Optional<T> at(List<Optional<T>> entries, int index) {
    return index < entries.size() ? entries.get(index) : Optional.empty();
  }

  private static boolean takesColours(ImageInfo info) {
    return info.kind() == ImageInfo.Kind.INTENSITY;
  }

  private static boolean takesRanges(ImageInfo info) {
    return takesColours(info) || info.kind() == ImageInfo.Kind.RGB;
  }

  /** An overview may have fewer channels than the images beside it, so one that fits is enough. */
  private static void requireChannels(
      Dataset input, Option<?> option, int count, Predicate<ImageInfo> takesIt) {
    long most =
        input.series().stream()
            .map(series -> series.image().info())
            .filter(takesIt)
            .mapToLong(info -> info.shape().c())
            .max()
            .orElse(0);
    if (count > most) {
      throw new SettingsException(
          most == 0
              ? "The input has colours of its own; leave out " + option + "."
              : "%s is given for %d channels, but there %s only %d."
                  .formatted(option, count, most == 1 ? "is" : "are", most));
    }
  }
}
