package org.ziggurat.format.bdv.read;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.image.Channel;
import org.ziggurat.util.xml.XmlElement;

/**
 * One view of the sample, followed through time.
 *
 * @param kind what it shares with the other channels of its image: its other attributes
 * @param channel the id of its channel; empty if it has none
 * @param display its entry among the display settings, which may be empty
 * @param missing the time points at which it was not recorded
 * @param metadata the JSON that Ziggurat wrote for the image that starts with it; may be empty
 */
record ViewSetup(
    int id,
    String name,
    Map<String, String> kind,
    String channel,
    String channelName,
    XmlElement display,
    XmlElement voxelSize,
    Registration registration,
    Set<Integer> missing,
    String metadata) {
  static final XmlElement ABSENT = new XmlElement("", Map.of(), "", List.of());

  /** A setup that no XML describes is taken for a channel. */
  static ViewSetup undescribed(int id) {
    String channel = Integer.toString(id);
    return new ViewSetup(
        id, "", Map.of(), channel, "", ABSENT, ABSENT, new Registration(), Set.of(), "");
  }

  /** Those of some time points at which it was recorded. */
  Stream<Integer> recorded(List<Integer> timePoints) {
    return timePoints.stream().filter(time -> !missing.contains(time));
  }

  /** Where its voxels lie at a time point; at the origin, if its registration is unusable. */
  StatedGrid grid(int time, Consumer<String> notes) {
    Optional<StatedGrid> grid = registration.grid(time, voxelSize);
    if (grid.isEmpty()) {
      notes.accept(
          "The registration of setup " + id + " is no invertible affine map, and is left out.");
    }
    return grid.or(() -> new Registration().grid(time, voxelSize)).orElseThrow();
  }

  /** Whether it has a name of its own. */
  boolean isNamed() {
    return isRealName(name);
  }

  /** A channel, with what this setup says of it. */
  Channel describe(Channel usual) {
    String given = isRealName(channelName) ? channelName : isNamed() ? name : "";
    OptionalInt rgb = MetadataText.colour(MetadataText.numbers(display.child("color").text()), 255);
    Channel described = new StatedChannel(given, rgb).or(usual);
    return display.child("isset").text().equalsIgnoreCase("false")
        ? described
        : described.withDisplay(
            usual
                .display()
                .withRange(
                    MetadataText.number(display.child("min").text()),
                    MetadataText.number(display.child("max").text())));
  }

  /** Writers use the id where no name was given. A wavelength has more digits than an id. */
  private static boolean isRealName(String name) {
    return !name.matches("\\d{0,2}");
  }
}
