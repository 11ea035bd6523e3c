package org.ziggurat.image;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How one channel is named and shown.
 *
 * @param rgb its colour as 0xRRGGBB
 */
public record Channel(String name, int rgb) {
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
