package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.json.JsonValue;

/** What {@code omero} says of a channel. Each part may be missing, and none stops a conversion. */
record OmeroChannel(String label, OptionalInt rgb) {
  private static final Pattern COLOUR = Pattern.compile("#?(\\p{XDigit}{6})(\\p{XDigit}{2})?");

  static List<OmeroChannel> parse(JsonValue omero) {
    JsonValue channels = omero.get("channels");
    return channels.raw() instanceof List
        ? channels.items().stream().map(OmeroChannel::of).toList()
        : List.of();
  }

  /** SpatialData labels its channels with numbers. */
  private static OmeroChannel of(JsonValue channel) {
    Object label = channel.get("label").raw();
    Matcher colour = COLOUR.matcher(channel.get("color").asText(""));
    return new OmeroChannel(
        label instanceof String || label instanceof Number ? label.toString() : "",
        colour.matches()
            ? OptionalInt.of(Integer.parseInt(colour.group(1), 16))
            : OptionalInt.empty());
  }

  /** A list of another length than the image's describes some other image, and is ignored. */
  static ImageInfo apply(List<OmeroChannel> stated, ImageInfo image) {
    if (stated.size() != image.channels().size()) {
      return image;
    }
    List<Channel> channels = new ArrayList<>();
    for (Channel unnamed : image.channels()) {
      OmeroChannel channel = stated.get(channels.size());
      channels.add(
          new Channel(
              channel.label.isBlank() ? unnamed.name() : channel.label,
              channel.rgb.orElse(unnamed.rgb())));
    }
    ImageInfo named = image.withChannels(channels);
    return channels.equals(Channel.RGB) ? named.withKind(ImageInfo.Kind.RGB) : named;
  }
}
