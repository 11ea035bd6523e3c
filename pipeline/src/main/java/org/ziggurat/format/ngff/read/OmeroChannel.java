package org.ziggurat.format.ngff.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.json.JsonValue;

/** A channel in {@code omero}. A member that is missing or malformed is ignored. */
record OmeroChannel(
    StatedChannel stated,
    ChannelDisplay display,
    Optional<ChannelDisplay.Window> window,
    Map<String, @Nullable Object> attributes) {
  private static final Pattern COLOUR = Pattern.compile("#?(\\p{XDigit}{6})(\\p{XDigit}{2})?");

  /** Parses them all, given the windows that Ziggurat worked out when it wrote them. */
  static List<OmeroChannel> parse(JsonValue omero, JsonValue automatic) {
    JsonValue channels = omero.get("channels");
    return channels.raw() instanceof List<?> list
        ? IntStream.range(0, list.size())
            .mapToObj(c -> of(channels.get(c), automatic.get(c)))
            .toList()
        : List.of();
  }

  /** SpatialData labels its channels with numbers. */
  private static OmeroChannel of(JsonValue channel, JsonValue automatic) {
    Object label = channel.get("label").raw();
    Matcher colour = COLOUR.matcher(channel.get("color").asText(""));
    StatedChannel stated =
        new StatedChannel(
            label instanceof String || label instanceof Number ? label.toString() : "",
            colour.matches()
                ? OptionalInt.of(Integer.parseInt(colour.group(1), 16))
                : OptionalInt.empty());
    double start = number(channel.get("window").get("start"));
    double end = number(channel.get("window").get("end"));
    // A window that falls is another way to invert a channel.
    ChannelDisplay display =
        ChannelDisplay.USUAL
            .withInverted(Boolean.TRUE.equals(channel.get("inverted").raw()) != (start > end))
            .withHidden(Boolean.FALSE.equals(channel.get("active").raw()));
    if (start != number(automatic.get(0)) || end != number(automatic.get(1))) {
      display = display.withRange(Math.min(start, end), Math.max(start, end));
    }
    return new OmeroChannel(
        stated,
        display,
        ChannelDisplay.USUAL.withRange(start, end).range(),
        UserAttributes.except(channel, "label", "color", "window", "active", "inverted"));
  }

  /** The windows that no one chose, by channel. */
  static Map<Integer, ChannelDisplay.Window> automaticRanges(List<OmeroChannel> channels) {
    Map<Integer, ChannelDisplay.Window> ranges = new HashMap<>();
    for (int c = 0; c < channels.size(); c++) {
      OmeroChannel channel = channels.get(c);
      if (channel.display.range().isEmpty() && channel.window.isPresent()) {
        ranges.put(c, channel.window.get());
      }
    }
    return ranges;
  }

  private static double number(JsonValue value) {
    return value.raw() instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** A list of another length than the image's describes some other image, and is ignored. */
  static ImageInfo apply(List<OmeroChannel> channels, ImageInfo image) {
    if (channels.size() != image.channels().size()) {
      return image;
    }
    return named(channels.stream().map(OmeroChannel::stated).toList(), image)
        .withChannels(
            (c, channel) ->
                channel
                    .withDisplay(channels.get(c).display)
                    .withAttributes(channels.get(c).attributes));
  }

  /** An image with these names and colours, which is a photograph if they are those of one. */
  static ImageInfo named(List<StatedChannel> stated, ImageInfo image) {
    if (stated.size() != image.channels().size()) {
      return image;
    }
    ImageInfo named = StatedChannel.applyAll(image, stated::get);
    boolean isRgb =
        named.channels().stream()
            .map(each -> new Channel(each.name(), each.rgb()))
            .toList()
            .equals(Channel.RGB);
    return isRgb ? named.withKind(ImageInfo.Kind.RGB) : named;
  }
}
