package org.ziggurat.format.dicom;

import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.dicom.FrameFormat.Colour;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;

/** The channels of a tiled image: a slide's optical paths, or a segmentation's segments. */
final class OpticalPaths {
  private static final String BRIGHT_FIELD = "111744";
  private static final String EPIFLUORESCENCE = "111743";

  private OpticalPaths() {}

  private static boolean hasSegments(DicomItem header) {
    return header.has(DicomTag.SEGMENTS)
        && !header.text(DicomTag.SEGMENTATION_TYPE).equals("LABELMAP");
  }

  /** Those of a file, in the order of its frames; at least one. */
  static List<DicomItem> of(DicomItem header) {
    List<DicomItem> listed =
        header.items(hasSegments(header) ? DicomTag.SEGMENTS : DicomTag.OPTICAL_PATHS);
    return listed.isEmpty() ? List.of(DicomItem.EMPTY) : listed;
  }

  /** What names a path, in the path's own item and in a frame's alike. */
  static String idOf(DicomItem item) {
    double segment = item.number(DicomTag.SEGMENT_NUMBER, DicomTag.REFERENCED_SEGMENT);
    return Double.isNaN(segment) ? item.text(DicomTag.OPTICAL_PATH_ID) : DicomValues.spell(segment);
  }

  static String segmentName(DicomItem header, int number) {
    return header.items(DicomTag.SEGMENTS).stream()
        .filter(segment -> segment.integer(DicomTag.SEGMENT_NUMBER, -1) == number)
        .map(segment -> segment.text(DicomTag.SEGMENT_LABEL))
        .findFirst()
        .orElse("Segment " + number);
  }

  /** An image with its paths' names, colours, optics and colour profile. */
  static ImageInfo applyTo(ImageInfo image, List<DicomItem> paths) {
    int samples = image.channels().size() / paths.size();
    ImageInfo info =
        image.withChannels(
            (c, usual) -> {
              DicomItem path = paths.get(c / samples);
              String name = nameOf(path, paths.size() > 1);
              Channel named =
                  samples == 1
                      ? new StatedChannel(name, colourOf(path)).or(usual)
                      : paths.size() == 1
                          ? usual
                          : usual.withName((name + " " + usual.name()).strip());
              Optics.Quantity light =
                  isLitBy(path, EPIFLUORESCENCE)
                      ? Optics.Quantity.EXCITATION_WAVELENGTH
                      : Optics.Quantity.LIGHT_WAVELENGTH;
              return named.withOptics(
                  Optics.NONE.with(light, path.number(DicomTag.ILLUMINATION_WAVELENGTH)));
            });
    DicomItem first = paths.getFirst();
    Optics optics =
        info.metadata()
            .optics()
            .with(Optics.Quantity.MAGNIFICATION, first.number(DicomTag.OBJECTIVE_POWER))
            .with(Optics.Quantity.NUMERICAL_APERTURE, first.number(DicomTag.OBJECTIVE_APERTURE));
    return DicomImages.withProfile(info, first).withMetadata(metadata -> metadata.optics(optics));
  }

  private static String nameOf(DicomItem path, boolean isOneOfMany) {
    String name = path.text(DicomTag.OPTICAL_PATH_DESCRIPTION) + path.text(DicomTag.SEGMENT_LABEL);
    return name.isEmpty() && isOneOfMany ? idOf(path) : name;
  }

  /** The colour of the brightest value. */
  private static OptionalInt colourOf(DicomItem path) {
    return DicomPalette.read(path.firstItem(DicomTag.OPTICAL_PATH_PALETTE), 1 << 16)
        .map(colours -> OptionalInt.of(colours.getLast()))
        .orElse(OptionalInt.empty());
  }

  /** The value where nothing was scanned: white in bright field, and otherwise black. */
  static long background(DicomInstance file) {
    FrameFormat format = file.format();
    DicomItem path = of(file.header()).getFirst();
    double lightness = file.header().number(DicomTag.ABSENT_PIXEL_COLOUR);
    boolean isColour = format.samples() == 3;
    boolean isBright =
        (isColour && !Double.isNaN(lightness))
            ? lightness >= 0x8000
            : isLitBy(path, BRIGHT_FIELD) || (isColour && !isLitBy(path, EPIFLUORESCENCE));
    boolean hasWhite = format.type().isUnsigned() && (isColour || format.colour() == Colour.GREY);
    return isBright && hasWhite ? -1L >>> (64 - format.stored()) : 0;
  }

  private static boolean isLitBy(DicomItem path, String code) {
    return path.items(DicomTag.ILLUMINATION_TYPE).stream()
        .anyMatch(kind -> kind.text(DicomTag.CODE_VALUE).equals(code));
  }
}
