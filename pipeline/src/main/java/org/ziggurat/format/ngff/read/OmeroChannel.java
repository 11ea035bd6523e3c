package org.ziggurat.format.ngff.read;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.json.JsonValue;

/** The channels in {@code omero}. A name or colour that is missing or malformed is ignored. */
final class OmeroChannel {
  private static final Pattern COLOUR = Pattern.compile("#?(\\p{XDigit}{6})(\\p{XDigit}{2})?");

  private OmeroChannel() {}

  static List<StatedChannel> parse(JsonValue omero) {
    JsonValue channels = omero.get("channels");
    return channels.raw() instanceof List
        ? channels.items().stream().map(OmeroChannel::of).toList()
        : List.of();
  }

  /** SpatialData labels its channels with numbers. */
  private static StatedChannel of(JsonValue channel) {
    Object label = channel.get("label").raw();
    Matcher colour = COLOUR.matcher(channel.get("color").asText(""));
    return new StatedChannel(
        label instanceof String || label instanceof Number ? label.toString() : "",
        colour.matches()
            ? OptionalInt.of(Integer.parseInt(colour.group(1), 16))
            : OptionalInt.empty());
  }

  /** A list of another length than the image's describes some other image, and is ignored. */
  static ImageInfo apply(List<StatedChannel> stated, ImageInfo image) {
    if (stated.size() != image.channels().size()) {
      return image;
    }
    ImageInfo named = StatedChannel.applyAll(image, stated::get);
    return named.channels().equals(Channel.RGB) ? named.withKind(ImageInfo.Kind.RGB) : named;
  }
}
