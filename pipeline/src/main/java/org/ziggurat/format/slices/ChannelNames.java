package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/** Names and colours channels from their part of the file names. */
final class ChannelNames {
  /** The colours in which common dyes and wavelengths are shown, by a word in the name. */
  private static final List<Map.Entry<Pattern, Integer>> COLOURS =
      List.of(
          colour("dapi|hoechst|bfp|blue|405", 0x0000FF),
          colour("cfp|cyan|445", 0x00FFFF),
          colour("gfp|fitc|green|488", 0x00FF00),
          colour("yfp|yellow|514", 0xFFFF00),
          colour("cy5|far.?red|magenta|63[3-9]|64[0-7]", 0xFF00FF),
          colour("rfp|cherry|tomato|tritc|cy3|red|555|56[18]|594", 0xFF0000),
          colour("bright|phase|\\b(bf|dic)\\b", 0xFFFFFF));

  /** A number this short is only an index, so the channel keeps its default name. */
  private static final Pattern INDEX = Pattern.compile("0*[0-9]{0,2}");

  private ChannelNames() {}

  private static Map.Entry<Pattern, Integer> colour(String words, int rgb) {
    return Map.entry(Pattern.compile(words, Pattern.CASE_INSENSITIVE), rgb);
  }

  /** Names an image's channels. If a file has several channels, they share its label. */
  static ImageInfo apply(List<String> labels, ImageInfo info) {
    int share = info.channels().size() / labels.size();
    List<Channel> channels = new ArrayList<>(info.channels());
    for (int c = 0; c < channels.size(); c++) {
      String label = labels.get(c / share);
      if (INDEX.matcher(label).matches() || (labels.size() == 1 && share > 1)) {
        continue;
      }
      Channel channel = channels.get(c);
      channels.set(
          c,
          share == 1
              ? channel.withName(label).withRgb(colourOf(label).orElse(channel.rgb()))
              : channel.withName(label + " " + c % share));
    }
    return info.withChannels(channels);
  }

  /** Whether a text names a dye, a colour or a wavelength. */
  static boolean isWellKnown(String label) {
    return colourOf(label).isPresent();
  }

  private static Optional<Integer> colourOf(String label) {
    return COLOURS.stream()
        .filter(entry -> entry.getKey().matcher(label).find())
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
