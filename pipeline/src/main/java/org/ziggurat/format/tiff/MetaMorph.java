package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/** MetaMorph's STK, whose private tags are binary. */
final class MetaMorph {
  // The settings in an STK file are pairs of an id and a value, or the offset of one.
  private static final int CALIBRATED = 3;
  private static final int X_CALIBRATION = 4;
  private static final int Y_CALIBRATION = 5;
  private static final int CALIBRATION_UNIT = 6;
  private static final int MOST_SETTINGS = 4096;

  /** For each plane: the z distance, then the day and millisecond of creation and of change. */
  static final int PLANE_BYTES = 24;

  /** MetaMorph is a Windows program, and writes µ as one byte. */
  static final Charset CHARSET = StandardCharsets.ISO_8859_1;

  private MetaMorph() {}

  /** An STK has one IFD, and all its planes follow the first. Null if this file has more IFDs. */
  static @Nullable DatasetBuilder readStk(TiffFile file) {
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
      BinaryInput input = file.input();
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
    info = info.withCalibration(calibration);
    if (planes != null && planes.count() == pages.size()) {
      info = StkPlanes.apply(info, axis, planes, file);
    }
    return file.newDataset("MetaMorph STK").add(new TiffSource(info, stack));
  }

  /** When a plane was made, given where its record is. */
  static double seconds(BinaryInput input, long plane) {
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
    BinaryInput input = ifd.input();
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
    String name = MetadataText.decode(input.bytes(unit + 4, length).array(), CHARSET);
    return Calibration.micrometres(
        Double.NaN,
        Units.micrometres(TagValues.rational(input, y), name),
        Units.micrometres(TagValues.rational(input, x), name));
  }

  /** A time such as "100 ms", in seconds; NaN if it is none. */
  static double duration(String text) {
    String[] words = text.strip().split("\\s+", 3);
    return words.length < 2 ? Double.NaN : Units.seconds(MetadataText.number(words[0]), words[1]);
  }

  /** The exposure in a plane's description, which is otherwise free text. */
  static double exposure(String description) {
    return duration(MetadataText.between(description, "Exposure: ", "\n"));
  }
}
