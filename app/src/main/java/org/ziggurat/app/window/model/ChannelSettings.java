package org.ziggurat.app.window.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ChannelChoice;

/**
 * The channels' options by the source's own numbers. The options list only the kept channels, in
 * their new order, so each name, colour and range must move with its channel.
 */
public record ChannelSettings(
    IndexOrder order, Map<Integer, String> names, Map<Integer, ChannelChoice> choices) {
  public static final List<Option<?>> OPTIONS =
      List.of(
          Options.CHANNELS, Options.CHANNEL_NAMES, Options.CHANNEL_COLOURS, Options.DISPLAY_RANGES);

  /** Those of an image with so many channels. Another image of the same input may have more. */
  static ChannelSettings of(Settings settings, int count) {
    List<String> names = settings.get(Options.CHANNEL_NAMES).orElse(List.of());
    List<Optional<Integer>> colours = settings.get(Options.CHANNEL_COLOURS).orElse(List.of());
    List<Optional<ChannelDisplay.Window>> ranges =
        settings.get(Options.DISPLAY_RANGES).orElse(List.of());
    int listed = Math.max(names.size(), Math.max(colours.size(), ranges.size()));
    IndexOrder order = IndexOrder.of(Math.max(count, listed), settings.get(Options.CHANNELS));
    Map<Integer, String> byChannel = new HashMap<>();
    Map<Integer, ChannelChoice> choices = new HashMap<>();
    for (int at = 0; at < Math.min(listed, order.kept().size()); at++) {
      int channel = order.kept().get(at);
      byChannel.put(channel, at < names.size() ? names.get(at) : "");
      choices.put(
          channel,
          new ChannelChoice(
              at < colours.size() ? colours.get(at) : Optional.empty(),
              at < ranges.size() ? ranges.get(at) : Optional.empty()));
    }
    return new ChannelSettings(order, byChannel, choices);
  }

  /** A channel's new name, or empty. */
  public String name(int channel) {
    return names.getOrDefault(channel, "");
  }

  public ChannelChoice choice(int channel) {
    return choices.getOrDefault(channel, ChannelChoice.NONE);
  }

  ChannelSettings withOrder(IndexOrder newOrder) {
    return new ChannelSettings(newOrder, names, choices);
  }

  ChannelSettings withName(int channel, String name) {
    Map<Integer, String> all = new HashMap<>(names);
    all.put(channel, name.strip());
    return new ChannelSettings(order, all, choices);
  }

  ChannelSettings withChoice(int channel, ChannelChoice choice) {
    Map<Integer, ChannelChoice> all = new HashMap<>(choices);
    all.put(channel, choice);
    return new ChannelSettings(order, names, all);
  }

  Settings writtenTo(Settings settings) {
    Settings next = order.writtenTo(settings, Options.CHANNELS);
    next = withList(next, Options.CHANNEL_NAMES, this::name, "");
    next = withList(next, Options.CHANNEL_COLOURS, c -> choice(c).rgb(), Optional.empty());
    return withList(next, Options.DISPLAY_RANGES, c -> choice(c).range(), Optional.empty());
  }

  private <T> Settings withList(
      Settings settings, Option<List<T>> option, Function<Integer, T> entry, T blank) {
    List<T> entries =
        order.kept().reversed().stream().map(entry).dropWhile(blank::equals).toList().reversed();
    return entries.isEmpty() ? settings.without(option) : settings.with(option, entries);
  }
}
