package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/** Reads an image's colours and pixel size from the standard TIFF tags. */
final class DisplayTags {
  /** The largest step, in any component, between neighbouring colours of a smooth colour map. */
  private static final int LARGEST_RAMP_STEP = 24;

  private DisplayTags() {}

  /** Describes a stack by the tags of its first page, which is in this file. */
  static ImageInfo describe(String name, PageStack stack, TiffFile file) {
    Ifd ifd = file.ifd(stack.first().ifd());
    ImageInfo info = coloured(name, stack).withCalibration(resolution(ifd));
    return stack.first().encoding().photometric == PageEncoding.PALETTE && info.shape().c() == 1
        ? withColourMap(info, ifd)
        : info;
  }

  /** An uncalibrated image, with red, green and blue channels if the pages are RGB. */
  static ImageInfo coloured(String name, PageStack stack) {
    PageEncoding encoding = stack.first().encoding();
    ImageInfo info = ImageInfo.of(name, stack.shape(), encoding.type());
    if (!isRgb(encoding) || stack.grid().c() > 1) {
      return info;
    }
    List<Channel> channels = new ArrayList<>(Channel.RGB);
    if (encoding.samples == 4) {
      channels.add(new Channel("Alpha", 0xFFFFFF));
    } else {
      channels.addAll(info.channels().subList(3, encoding.samples));
    }
    return info.withChannels(channels).withKind(ImageInfo.Kind.RGB);
  }

  static boolean isRgb(PageEncoding encoding) {
    return encoding.samples >= 3 && (encoding.photometric == PageEncoding.RGB || encoding.ycbcr);
  }

  /** The size of a pixel along x or y, in the file's unit; NaN if it is not stated. */
  static double pixelSize(Ifd ifd, Axis axis) {
    return 1 / ifd.real(axis == Axis.X ? Tag.X_RESOLUTION : Tag.Y_RESOLUTION, 0, Double.NaN);
  }

  private static Calibration resolution(Ifd ifd) {
    double unit =
        switch ((int) ifd.number(Tag.RESOLUTION_UNIT, 2)) {
          case 2 -> 25_400;
          case 3 -> 10_000;
          case 4 -> 1000; // These two are DNG's, and tifffile writes them.
          case 5 -> 1;
          default -> Double.NaN;
        };
    return Units.unlessForPrint(unit * pixelSize(ifd, Axis.Y), unit * pixelSize(ifd, Axis.X));
  }

  /** A smooth map is a lookup table, and gives the channel's colour. Any other is a palette. */
  private static ImageInfo withColourMap(ImageInfo info, Ifd ifd) {
    List<Integer> colours = colourMap(ifd);
    if (colours.isEmpty() || !info.type().isUnsigned()) {
      return info;
    }
    if (!isRamp(colours)) {
      return info.withPalette(colours);
    }
    int brightest = colours.getLast();
    return brightest == 0
        ? info
        : info.withChannels(List.of(new Channel(info.channels().getFirst().name(), brightest)));
  }

  private static List<Integer> colourMap(Ifd ifd) {
    TagValues field = ifd.field(Tag.COLOUR_MAP);
    if (field == null || field.width() != 2 || field.count() > 3 << 16) {
      return List.of();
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

  /** Ignores the first and last colour, which lookup tables often use to mark clipped values. */
  private static boolean isRamp(List<Integer> colours) {
    for (int i = 2; i < colours.size() - 1; i++) {
      for (int shift = 0; shift < 24; shift += 8) {
        int step = ((colours.get(i) >> shift) & 0xFF) - ((colours.get(i - 1) >> shift) & 0xFF);
        if (Math.abs(step) > LARGEST_RAMP_STEP) {
          return false;
        }
      }
    }
    return colours.size() >= 16;
  }
}
