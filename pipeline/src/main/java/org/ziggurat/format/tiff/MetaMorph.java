package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/**
 * MetaMorph's two formats: STK, with binary private tags, and MetaSeries, with XML on each page.
 */
final class MetaMorph {
  // The settings in an STK file are pairs of an id and a value, or the offset of one.
  private static final int CALIBRATED = 3;
  private static final int X_CALIBRATION = 4;
  private static final int Y_CALIBRATION = 5;
  private static final int CALIBRATION_UNIT = 6;
  private static final int MOST_SETTINGS = 4096;

  /** For each plane: the z distance, then the day and millisecond of creation and of change. */
  private static final int PLANE_BYTES = 24;

  private MetaMorph() {}

  /** An STK has one IFD, and all its planes follow the first. Null if this file has more IFDs. */
  static @Nullable Contents readStk(TiffFile file) {
    Ifd ifd = file.first();
    List<Page> pages = file.pages();
    TagValues planes = ifd.field(Tag.METAMORPH_PLANES);
    Calibration calibration = stkCalibration(ifd);
    Axis axis = Axis.Z;
    if (PlainTiff.group(pages).size() > 1) {
      return null;
    }
    if (planes != null && planes.count() > 1 && pages.size() == 1) {
      if (!pages.getFirst().isContiguous()) {
        throw ZigguratException.unsupported(file.path(), "compression in a MetaMorph stack");
      }
      TiffInput input = file.input();
      pages = pages.getFirst().repeated(planes.count(), input);
      long position = planes.position();
      double distance =
          Math.abs((double) (int) input.number(position, 4) / input.number(position + 4, 4));
      long last = position + (planes.count() - 1) * PLANE_BYTES;
      double duration = seconds(input, last) - seconds(input, position);
      if (hasWavelengthPerPlane(ifd, pages.size())) {
        axis = Axis.C;
      } else if (distance > 0) {
        Spacing step = calibration.x().physical() ? Spacing.of(distance) : Spacing.UNKNOWN;
        calibration = calibration.with(Axis.Z, step);
      } else if (duration > 0) {
        axis = Axis.T;
        calibration = calibration.with(Axis.T, Spacing.of(duration / (pages.size() - 1)));
      }
    }
    PageStack stack = PageStack.along(axis, pages);
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    return Contents.of("MetaMorph STK", info.withCalibration(calibration), stack);
  }

  private static double seconds(TiffInput input, long plane) {
    return input.number(plane + 8, 4) * 86_400.0 + input.number(plane + 12, 4) / 1000.0;
  }

  private static boolean hasWavelengthPerPlane(Ifd ifd, int planes) {
    Set<Double> wavelengths = new HashSet<>();
    for (int i = 0; i < planes; i++) {
      double wavelength = ifd.real(Tag.METAMORPH_WAVELENGTHS, i, 0);
      if (!(wavelength > 0) || !wavelengths.add(wavelength)) {
        return false;
      }
    }
    return true;
  }

  private static Calibration stkCalibration(Ifd ifd) {
    TagValues field = requireNonNull(ifd.field(Tag.METAMORPH_SETTINGS));
    TiffInput input = ifd.input();
    Map<Integer, Long> settings = new HashMap<>();
    for (long i = 0; field.count() > 1 && i < Math.min(field.count(), MOST_SETTINGS); i++) {
      long pair = field.position() + 8 * i;
      if (input.holds(pair, 8)) {
        settings.put((int) input.number(pair, 4), input.number(pair + 4, 4));
      }
    }
    long x = settings.getOrDefault(X_CALIBRATION, -1L);
    long y = settings.getOrDefault(Y_CALIBRATION, -1L);
    long unit = settings.getOrDefault(CALIBRATION_UNIT, -1L);
    // Programs that rewrite a file copy these offsets without what they point to.
    if (settings.getOrDefault(CALIBRATED, 1L) == 0
        || !input.holds(x, 8)
        || !input.holds(y, 8)
        || !input.holds(unit, 4)) {
      return Calibration.NONE;
    }
    int length = (int) Math.min(input.number(unit, 4), Math.min(32, input.size() - unit - 4));
    String name = Text.decode(input.bytes(unit + 4, length).array());
    return Calibration.micrometres(
        Double.NaN,
        Units.micrometres(input.rational(y), name),
        Units.micrometres(input.rational(x), name));
  }

  /** Pages are channels if each has its own illumination, z if the focus moves, or else time. */
  static @Nullable Contents readMetaSeries(TiffFile file) {
    List<Page> pages = file.pages();
    if (PlainTiff.group(pages).size() > 1) {
      return null;
    }
    String first = file.first().text(Tag.DESCRIPTION);
    String last = file.ifd(pages.getLast().ifd()).text(Tag.DESCRIPTION);
    List<String> illuminations = distinctIlluminations(file);
    double depth = Math.abs(number(last, "z-position") - number(first, "z-position"));
    Axis axis = illuminations.size() == pages.size() ? Axis.C : depth == 0 ? Axis.T : Axis.Z;
    PageStack stack = PageStack.along(axis, pages);
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    if (property(first, "spatial-calibration-state").equals("on")) {
      Spacing z = axis == Axis.Z ? Spacing.of(depth / (pages.size() - 1)) : Spacing.UNKNOWN;
      info =
          info.withCalibration(
              new Calibration(Spacing.UNKNOWN, z, spacing(first, "y"), spacing(first, "x")));
    }
    if (illuminations.size() == info.shape().c()) {
      List<Channel> channels = new ArrayList<>();
      for (Channel channel : info.channels()) {
        channels.add(new Channel(illuminations.get(channels.size()), channel.rgb()));
      }
      info = info.withChannels(channels);
    }
    Contents contents = Contents.of("MetaSeries TIFF", info, stack);
    if (illuminations.size() > 1 && axis != Axis.C) {
      contents.notes.add("The pages alternate between illuminations, but are read as one channel.");
    }
    return contents;
  }

  /** The illuminations of the first pages, up to the first that is repeated. */
  private static List<String> distinctIlluminations(TiffFile file) {
    Set<String> illuminations = new LinkedHashSet<>();
    for (Page page : file.pages()) {
      String illumination = property(file.ifd(page.ifd()).text(Tag.DESCRIPTION), "_IllumSetting_");
      if (illumination.isEmpty() || !illuminations.add(illumination)) {
        break;
      }
    }
    return List.copyOf(illuminations);
  }

  private static Spacing spacing(String xml, String axis) {
    String unit = property(xml, "spatial-calibration-units");
    Spacing spacing =
        Spacing.of(Units.micrometres(number(xml, "spatial-calibration-" + axis), unit));
    double stage = number(xml, "stage-position-" + axis);
    return spacing.physical() && Double.isFinite(stage) ? spacing.withOrigin(stage) : spacing;
  }

  private static double number(String xml, String id) {
    return Text.number(property(xml, id));
  }

  private static String property(String xml, String id) {
    String element = Text.between(xml, "prop id=\"" + id + "\"", "/>");
    return Text.unescape(Text.between(element, "value=\"", "\""));
  }
}
