package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one channel is named, shown and acquired.
 *
 * @param rgb its colour as 0xRRGGBB
 * @param attributes what a user or a pipeline has added to its entry in {@code omero}
 */
public record Channel(
    String name,
    int rgb,
    ChannelDisplay display,
    Optics optics,
    Map<String, @Nullable Object> attributes) {
  /** The channels of a true-colour image. */
  public static final List<Channel> RGB =
      List.of(
          new Channel("Red", 0xFF0000),
          new Channel("Green", 0x00FF00),
          new Channel("Blue", 0x0000FF));

  private static final List<Integer> COLOURS =
      List.of(0x00FF00, 0xFF00FF, 0x00FFFF, 0xFFFF00, 0xFF0000, 0x0000FF, 0xFF8000, 0xFFFFFF);

  public Channel {
    rgb &= 0xFFFFFF;
    attributes = attributes.isEmpty() ? Map.of() : unmodifiableMap(new LinkedHashMap<>(attributes));
  }

  public Channel(String name, int rgb) {
    this(name, rgb, ChannelDisplay.USUAL, Optics.NONE, Map.of());
  }

  public Channel withName(String newName) {
    return new Channel(newName, rgb, display, optics, attributes);
  }

  public Channel withRgb(int newRgb) {
    return new Channel(name, newRgb, display, optics, attributes);
  }

  public Channel withDisplay(ChannelDisplay newDisplay) {
    return new Channel(name, rgb, newDisplay, optics, attributes);
  }

  public Channel withOptics(Optics newOptics) {
    return new Channel(name, rgb, display, newOptics, attributes);
  }

  public Channel withAttributes(Map<String, @Nullable Object> newAttributes) {
    return new Channel(name, rgb, display, optics, newAttributes);
  }

  /** The default for channel {@code index} of {@code count}. */
  public static Channel unnamed(int index, int count) {
    return new Channel(
        "Channel " + index, count == 1 ? 0xFFFFFF : COLOURS.get(index % COLOURS.size()));
  }

  public static List<Channel> unnamed(int count) {
    return IntStream.range(0, count).mapToObj(index -> unnamed(index, count)).toList();
  }
}
