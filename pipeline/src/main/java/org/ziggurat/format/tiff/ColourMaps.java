package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/**
 * Tables of colours. A smooth one is a lookup table, which only shows measurements. Any other is a
 * palette, whose indices must never be averaged.
 */
final class ColourMaps {
  /** The channel's attribute that holds a lookup table which no single colour describes. */
  static final String LOOKUP_TABLE = "lookup_table";

  /** The largest step, in any component, between neighbouring colours of a smooth table. */
  private static final int LARGEST_RAMP_STEP = 24;

  private ColourMaps() {}

  /** An image of one channel, with the colour map of its first page. */
  static ImageInfo apply(ImageInfo info, PageStack stack, TiffFile file) {
    List<Integer> colours = read(file.ifd(stack.first().ifd()));
    // ImageJ also gives a map to grey pages of 16 and 32 bits, where it spans the display range.
    boolean isIndexed =
        stack.first().encoding().photometric == PageEncoding.PALETTE && info.type().isUnsigned();
    if (colours.size() < (isIndexed ? 1 : 2)) {
      return info;
    }
    Page last = stack.page(stack.size() - 1);
    if (last != null
        && last.ifd() != stack.first().ifd()
        && last.file().equals(file.path())
        && !read(file.ifd(last.ifd())).equals(colours)) {
      file.note("The pages have different colour maps; only the first page's is kept.");
    }
    return isSmooth(colours) || !isIndexed
        ? info.withChannels((_, channel) -> shownThrough(channel, colours))
        : info.withPalette(colours);
  }

  /** A channel in the colour of a table's brighter end, and inverted if that is its start. */
  static Channel shownThrough(Channel channel, List<Integer> table) {
    int low = end(table);
    int high = end(table.reversed());
    boolean isInverted = brightness(low) > brightness(high) && isSmooth(table);
    int rgb = isInverted ? low : high;
    Channel shown =
        channel
            .withRgb(rgb == 0 ? channel.rgb() : rgb)
            .withDisplay(channel.display().withInverted(isInverted));
    if (risesEvenlyTo(rgb, isInverted ? table.reversed() : table)) {
      return shown.withAttributes(Map.of());
    }
    HexFormat hex = HexFormat.of().withUpperCase();
    return shown.withAttributes(
        Map.of(LOOKUP_TABLE, table.stream().map(colour -> hex.toHexDigits(colour, 6)).toList()));
  }

  /** The first colour, or the second where the first only marks clipped values. */
  private static int end(List<Integer> table) {
    return table.get(isStep(table.get(0), table.get(1)) ? 1 : 0);
  }

  private static int brightness(int rgb) {
    return (rgb >> 16) + ((rgb >> 8) & 0xFF) + (rgb & 0xFF);
  }

  private static boolean risesEvenlyTo(int rgb, List<Integer> table) {
    for (int i = 0; i < table.size(); i++) {
      for (int shift = 0; shift < 24; shift += 8) {
        double even = ((rgb >> shift) & 0xFF) * (double) i / (table.size() - 1);
        if (Math.abs(((table.get(i) >> shift) & 0xFF) - even) > 1) {
          return false;
        }
      }
    }
    return true;
  }

  /** Ignores the first and last colour, which lookup tables often use to mark clipped values. */
  private static boolean isSmooth(List<Integer> colours) {
    return colours.size() >= 16
        && IntStream.range(2, colours.size() - 1)
            .noneMatch(i -> isStep(colours.get(i - 1), colours.get(i)));
  }

  private static boolean isStep(int from, int to) {
    for (int shift = 0; shift < 24; shift += 8) {
      if (Math.abs(((to >> shift) & 0xFF) - ((from >> shift) & 0xFF)) > LARGEST_RAMP_STEP) {
        return true;
      }
    }
    return false;
  }

  private static List<Integer> read(Ifd ifd) {
    TagValues field = ifd.field(Tag.COLOUR_MAP);
    if (field == null || field.width() != 2 || field.count() > 3 << 16) {
      return List.of();
    }
    if (ifd.number(Tag.PHOTOMETRIC, 1) != PageEncoding.PALETTE
        && !ifd.input().holds(field.position(), 2 * field.count())) {
      return List.of(); // Grey values mean the same without it.
    }
    int count = (int) field.count() / 3;
    ByteBuffer map = ifd.input().bytes(field.position(), 6 * count);
    // The entries have 16 bits, but some writers put 8 in the low byte.
    int shift = 0;
    for (int i = 0; i < 3 * count; i++) {
      shift = map.getChar(2 * i) > 255 ? 8 : shift;
    }
    List<Integer> colours = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int rgb = 0;
      for (int component = 0; component < 3; component++) {
        rgb = rgb << 8 | map.getChar(2 * (component * count + i)) >> shift;
      }
      colours.add(rgb);
    }
    return colours;
  }
}
