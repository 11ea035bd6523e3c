package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;

/**
 * The private tags in which electron microscopes state the pixel size. Their standard resolution
 * tags are only print settings.
 */
final class ElectronMicroscopes {
  /** Zeiss's {@code AP_PIXEL_SIZE} is that of an image this wide, whatever the real width. */
  private static final double ZEISS_REFERENCE_WIDTH = 1024;

  private static final int SIS_MAGIC = 0x30534953; // "SIS0"
  private static final int SIS_HEADER_BYTES = 60;
  private static final int SIS_ENTRY_BYTES = 8;
  private static final int SIS_GENERAL_BYTES = 44;

  /** An uncalibrated SIS image states a pixel of one metre. */
  private static final double SIS_LARGEST_MICROMETRES = 1e5;

  private ElectronMicroscopes() {}

  static ImageInfo apply(ImageInfo info, Ifd ifd, TiffFile file) {
    if (ifd.has(Tag.FEI_HELIOS) || ifd.has(Tag.FEI_SFEG) || ifd.has(Tag.FEI_TITAN)) {
      return fei(
          info,
          String.join(
              "\n",
              file.optionalText(ifd, Tag.FEI_HELIOS),
              file.optionalText(ifd, Tag.FEI_SFEG),
              file.optionalText(ifd, Tag.FEI_TITAN)));
    }
    if (ifd.has(Tag.ZEISS_SEM)) {
      // The text may start with NULs, and its µ is one byte, which Units accepts.
      return zeiss(
          info, new String(file.optionalBytes(ifd, Tag.ZEISS_SEM), StandardCharsets.UTF_8));
    }
    TagValues sis = ifd.field(Tag.OLYMPUS_SIS);
    return sis == null
        ? info
        : olympus(info, sis.count() == 1 ? ifd.number(sis, 0) : sis.position(), file);
  }

  /** FEI and Thermo Fisher write sections of {@code key=value}, or XML for a TEM, in metres. */
  private static ImageInfo fei(ImageInfo info, String text) {
    Map<String, String> values = new HashMap<>();
    String section = "";
    for (String line : text.lines().map(String::strip).toList()) {
      int equals = line.indexOf('=');
      if (line.startsWith("[")) {
        section = line;
      } else if (equals > 0) {
        values.putIfAbsent(
            section + line.substring(0, equals).strip(), line.substring(equals + 1).strip());
      }
    }
    ToDoubleFunction<String> micrometres =
        key -> 1e6 * MetadataText.number(values.getOrDefault(key, ""));
    String xml = MetadataText.between(text, "<PixelSize>", "</PixelSize>");
    double x = 1e6 * metres(xml, "X");
    double y = 1e6 * metres(xml, "Y");
    for (String scan : List.of("[Scan]", "[EScan]", "[IScan]")) {
      if (!(x > 0)) {
        x = micrometres.applyAsDouble(scan + "PixelWidth");
        y = micrometres.applyAsDouble(scan + "PixelHeight");
      }
    }
    Optics optics =
        Optics.NONE
            .with(Term.MICROSCOPE_MODEL, values.getOrDefault("[System]SystemType", ""))
            .with(Quantity.WORKING_DISTANCE, micrometres.applyAsDouble("[Stage]WorkingDistance"));
    return described(
        info,
        y > 0 ? y : x,
        x,
        optics,
        axis -> micrometres.applyAsDouble("[Stage]Stage" + axis.name()));
  }

  /** NaN for a diffraction pattern, whose unit is not the metre but its inverse. */
  private static double metres(String xml, String element) {
    String rest = MetadataText.between(xml, "<" + element, "</");
    String unit = MetadataText.between(rest, "unit=\"", "\"");
    return unit.isEmpty() || unit.equals("m")
        ? MetadataText.number(rest.substring(rest.indexOf('>') + 1))
        : Double.NaN;
  }

  /** Zeiss writes a line with a key, and under it a line such as {@code Pixel Size = 2.5 nm}. */
  private static ImageInfo zeiss(ImageInfo info, String text) {
    List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    ToDoubleFunction<String> micrometres =
        key -> {
          int at = lines.indexOf(key) + 1;
          String line = at == 0 || at == lines.size() ? "" : lines.get(at);
          String[] words = line.substring(line.indexOf('=') + 1).strip().split("\\s+", 2);
          return words.length < 2
              ? Double.NaN
              : Units.micrometres(MetadataText.number(words[0]), words[1]);
        };
    double size = micrometres.applyAsDouble("AP_IMAGE_PIXEL_SIZE");
    if (!(size > 0)) {
      size =
          micrometres.applyAsDouble("AP_PIXEL_SIZE")
              * ZEISS_REFERENCE_WIDTH
              / (double) info.shape().x();
    }
    Optics optics =
        Optics.NONE
            .with(Term.MICROSCOPE_MANUFACTURER, "Zeiss")
            .with(Quantity.WORKING_DISTANCE, micrometres.applyAsDouble("AP_WD"));
    return described(
        info, size, size, optics, axis -> micrometres.applyAsDouble("AP_STAGE_AT_" + axis.name()));
  }

  /**
   * Olympus SIS's header is followed by entries of a type, a count and an offset. That of type 1
   * leads to a power of ten, the pixel's sides in metres times that, and the magnification.
   */
  private static ImageInfo olympus(ImageInfo info, long start, TiffFile file) {
    BinaryInput input = file.input();
    ByteBuffer header = littleEndian(input, start, SIS_HEADER_BYTES);
    boolean isSound = header != null && header.getInt(0) == SIS_MAGIC;
    for (long i = 0; header != null && isSound && i < header.getChar(SIS_HEADER_BYTES - 2); i++) {
      ByteBuffer entry =
          littleEndian(input, start + SIS_HEADER_BYTES + i * SIS_ENTRY_BYTES, SIS_ENTRY_BYTES);
      isSound = entry != null;
      if (entry != null && entry.getShort(0) == 1) {
        ByteBuffer general =
            littleEndian(input, Integer.toUnsignedLong(entry.getInt(4)), SIS_GENERAL_BYTES);
        if (general != null) {
          double unit = Math.pow(10, general.getShort(10) + 6);
          unit = unit * general.getDouble(12) < SIS_LARGEST_MICROMETRES ? unit : Double.NaN;
          Optics optics = Optics.NONE.with(Quantity.MAGNIFICATION, general.getDouble(36));
          return described(
              info,
              unit * general.getDouble(20),
              unit * general.getDouble(12),
              optics,
              _ -> Double.NaN);
        }
        isSound = false;
      }
    }
    if (!isSound) {
      file.noteDamaged("Olympus SIS tag");
    }
    return info;
  }

  private static @Nullable ByteBuffer littleEndian(BinaryInput input, long position, int length) {
    return input.holds(position, length)
        ? input.bytes(position, length).order(ByteOrder.LITTLE_ENDIAN)
        : null;
  }

  private static ImageInfo described(
      ImageInfo info, double y, double x, Optics optics, ToDoubleFunction<Axis> stage) {
    PlaneTable.Builder plane = new PlaneTable.Builder().add(0, 0, 0);
    Axis.SPATIAL.forEach(axis -> plane.set(Column.position(axis), stage.applyAsDouble(axis)));
    ImageInfo described = info.withMetadata(m -> m.optics(optics).planes(plane.build()));
    return x > 0 && y > 0
        ? described.withCalibration(Calibration.micrometres(Double.NaN, y, x))
        : described;
  }
}
