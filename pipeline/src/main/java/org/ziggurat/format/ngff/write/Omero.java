package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.statistics.DisplayWindow;
import org.ziggurat.kernel.statistics.Summary;

/** The {@code omero} attribute of one image, which says how to show its channels. */
public final class Omero {
  private Omero() {}

  public static Map<String, @Nullable Object> of(ImageInfo info, Summary summary) {
    List<Object> channels = new ArrayList<>();
    for (Channel channel : info.channels()) {
      boolean isAlpha = info.kind() == ImageInfo.Kind.RGB && channels.size() >= 3;
      Map<String, @Nullable Object> entry =
          object(
              "label", channel.name(),
              "color", HexFormat.of().withUpperCase().toHexDigits(channel.rgb(), 6),
              "active", !isAlpha && !channel.display().isHidden(),
              "window", window(channel, summary.window(info, channels.size())));
      if (channel.display().isInverted()) {
        entry.put("inverted", true);
      }
      channel.attributes().forEach(entry::putIfAbsent);
      channels.add(entry);
    }
    boolean isGrey = channels.size() == 1 && info.channels().getFirst().rgb() == 0xFFFFFF;
    Object defaults =
        object(
            "model",
            isGrey ? "greyscale" : "color",
            "defaultT",
            0,
            "defaultZ",
            info.shape().z() / 2);
    return object("name", info.name(), "channels", channels, "rdefs", defaults);
  }

  /** The value of {@link NgffNames#AUTOMATIC_WINDOWS}, with null for a window that was chosen. */
  public static List<@Nullable Object> automaticWindows(ImageInfo info, Summary summary) {
    List<@Nullable Object> windows = new ArrayList<>();
    for (Channel channel : info.channels()) {
      DisplayWindow found = summary.window(info, windows.size());
      windows.add(
          channel.display().range().isPresent() ? null : List.of(found.start(), found.end()));
    }
    return windows;
  }

  /** Viewers' sliders run from {@code min} to {@code max}, so those take in a chosen range. */
  private static Object window(Channel channel, DisplayWindow found) {
    ChannelDisplay.Window shown =
        channel.display().range().orElse(new ChannelDisplay.Window(found.start(), found.end()));
    return object(
        "min", Math.min(found.min(), shown.start()),
        "max", Math.max(found.max(), shown.end()),
        "start", shown.start(),
        "end", shown.end());
  }
}
