package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.ImageInfo;

/** Reads an image's colours and pixel size from the tags that any dialect may have. */
final class DisplayTags {
  private DisplayTags() {}

  /** Describes a stack by the tags of its first page, which is in this file. */
  static ImageInfo describe(String name, PageStack stack, TiffFile file) {
    Ifd ifd = file.ifd(stack.first().ifd());
    ImageInfo info = withProfile(coloured(name, stack).withCalibration(resolution(ifd)), ifd, file);
    if (ifd.has(Tag.COLOUR_MAP) && info.shape().c() == 1) {
      info = ColourMaps.apply(info, stack, file);
    }
    info = ElectronMicroscopes.apply(info, ifd, file);
    return file.keepsPrivate()
        ? info.withMetadata(m -> m.vendor(VendorTags.read(file, stack)))
        : info;
  }

  /** An uncalibrated image, with red, green and blue channels if the pages are RGB. */
  static ImageInfo coloured(String name, PageStack stack) {
    PageEncoding encoding = stack.first().encoding();
    ImageInfo info = ImageInfo.of(name, stack.shape(), stack.type());
    if (!isRgb(encoding) || stack.grid().c() > 1) {
      return withWhiteZeros(info, stack);
    }
    List<Channel> channels = new ArrayList<>(Channel.RGB);
    if (encoding.samples == 4) {
      channels.add(new Channel("Alpha", 0xFFFFFF));
    } else {
      channels.addAll(info.channels().subList(3, encoding.samples));
    }
    return info.withChannels(channels).withKind(ImageInfo.Kind.RGB);
  }

  /** The values stay as stored, since they may be measurements such as optical densities. */
  private static ImageInfo withWhiteZeros(ImageInfo info, PageStack stack) {
    int samples = stack.first().encoding().samples;
    return info.withChannels(
        (c, channel) -> {
          Page page = stack.page(c / samples * stack.grid().z());
          return (page == null ? stack.first() : page).encoding().photometric
                  == PageEncoding.WHITE_IS_ZERO
              ? channel.withDisplay(channel.display().withInverted(true))
              : channel;
        });
  }

  static ImageInfo withProfile(ImageInfo info, Ifd ifd, TiffFile file) {
    byte[] profile = file.optionalBytes(ifd, Tag.ICC_PROFILE);
    return profile.length == 0
        ? info
        : info.withMetadata(m -> m.colourProfile(ColourProfile.of(profile)));
  }

  static boolean isRgb(PageEncoding encoding) {
    return encoding.samples >= 3 && (encoding.photometric == PageEncoding.RGB || encoding.ycbcr);
  }

  /** The size of a pixel along x or y, in the file's unit; NaN if it is not stated. */
  static double pixelSize(Ifd ifd, Axis axis) {
    return 1 / ifd.real(axis == Axis.X ? Tag.X_RESOLUTION : Tag.Y_RESOLUTION, 0, Double.NaN);
  }

  static Calibration resolution(Ifd ifd) {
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
}
