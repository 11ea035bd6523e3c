package org.ziggurat.format.bioformats;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A series' tables of colours. With false colour a table only says how to show measurements;
 * otherwise the values are indices into it.
 */
final class LookupTables {
  private LookupTables() {}

  /** The current series' palette; empty if its values are measurements, or its colours all grey. */
  static List<Integer> palette(Api.Reader reader) {
    if (!reader.isIndexed() || reader.isFalseColor()) {
      return List.of();
    }
    List<Integer> colours = colours(reader, 0);
    return colours.stream().allMatch(rgb -> rgb == (rgb & 0xFF) * 0x010101) ? List.of() : colours;
  }

  /** The false colour of a channel's brightest value; 0 if it has none. */
  static int tint(Api.Reader reader, int channel) {
    List<Integer> colours =
        reader.isIndexed() && reader.isFalseColor() ? colours(reader, channel) : List.of();
    return colours.isEmpty() ? 0 : colours.getLast();
  }

  /** A reader gives the table of the plane that it read last, so this reads one pixel. */
  private static List<Integer> colours(Api.Reader reader, int channel) {
    reader.openBytes(reader.getIndex(0, channel, 0), 0, 0, 1, 1);
    byte[][] bytes = reader.get8BitLookupTable();
    if (bytes != null && bytes.length >= 3) {
      return IntStream.range(0, bytes[0].length)
          .mapToObj(i -> rgb(bytes[0][i], bytes[1][i], bytes[2][i]))
          .toList();
    }
    short[][] shorts = reader.get16BitLookupTable();
    if (shorts != null && shorts.length >= 3) {
      return IntStream.range(0, shorts[0].length)
          .mapToObj(i -> rgb(shorts[0][i] >> 8, shorts[1][i] >> 8, shorts[2][i] >> 8))
          .toList();
    }
    return List.of();
  }

  private static int rgb(int red, int green, int blue) {
    return (red & 0xFF) << 16 | (green & 0xFF) << 8 | (blue & 0xFF);
  }
}
