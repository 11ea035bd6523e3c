package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.picture.EmbeddedJpeg;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/**
 * Philips TIFF. Each level is padded to whole tiles, so the pages' sizes do not tell their scale.
 * The XML in the first page's description does.
 */
final class PhilipsSlide {
  private static final int DEEPEST_ELEMENT = 8;

  private PhilipsSlide() {}

  static boolean isIn(Ifd first) {
    return first.head(Tag.SOFTWARE).startsWith("Philips DP")
        || first.head(Tag.DESCRIPTION).contains("\"DPUfsImport\"");
  }

  /** Null if the first page is not tiled. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    if (!file.pages().getFirst().encoding().tiled) {
      return null;
    }
    List<Page> tiled = file.pages().stream().filter(page -> page.encoding().tiled).toList();
    PageStack stack = PageStack.along(Axis.Z, tiled.subList(0, 1));
    XmlElement root = root(file);
    List<XmlElement> images = objects(root, "PIM_DP_SCANNED_IMAGES");
    XmlElement scan = ofType(images, "WSI").orElse(root);
    List<XmlElement> levels = objects(scan, "PIIM_PIXEL_DATA_REPRESENTATION_SEQUENCE");
    XmlElement spaced = levels.isEmpty() ? scan : spaced(scan, levels.getFirst());
    Optics optics =
        Optics.NONE
            .with(Optics.Term.MICROSCOPE_MANUFACTURER, value(root, "DICOM_MANUFACTURER"))
            .with(Optics.Term.MICROSCOPE_MODEL, value(root, "DICOM_MANUFACTURERS_MODEL_NAME"));
    ImageInfo info =
        DisplayTags.describe(file.name(), stack, file).withMetadata(m -> m.optics(optics));
    if (spacing(spaced, 0) > 0) {
      info =
          info.withCalibration(
              Calibration.micrometres(Double.NaN, spacing(spaced, 0), spacing(spaced, 1)));
    }
    DatasetBuilder builder =
        WholeSlides.build("Philips TIFF", file, info, stack, levels(tiled, levels));
    for (String kind : List.of("label", "macro")) {
      ofType(images, kind.toUpperCase(Locale.ROOT) + "IMAGE")
          .ifPresent(
              image -> addPhotograph(kind, value(image, "PIM_DP_IMAGE_DATA"), file, builder));
    }
    return builder;
  }

  /**
   * The scan's own spacing is measured, while that of its first level may be only nominal. Where
   * the two are far apart, the file starts at a coarser level than the scanner's.
   */
  private static XmlElement spaced(XmlElement scan, XmlElement firstLevel) {
    boolean isCoarser = spacing(firstLevel, 0) > 1.5 * spacing(scan, 0);
    return spacing(scan, 0) > 0 && !isCoarser ? scan : firstLevel;
  }

  /** The smaller pages without their padding. Where the XML is silent, each halves the last. */
  private static List<PageStack> levels(List<Page> tiled, List<XmlElement> stated) {
    PageEncoding full = tiled.getFirst().encoding();
    List<PageStack> levels = new ArrayList<>();
    long factor = 1;
    for (int i = 1; i < tiled.size(); i++) {
      double ratio =
          i < stated.size()
              ? spacing(stated.get(i), 0) / spacing(stated.getFirst(), 0)
              : Double.NaN;
      factor = Math.min(ratio > 1 ? Math.round(ratio) : 2 * factor, Integer.MAX_VALUE);
      long height = Math.ceilDiv(full.height, factor);
      long width = Math.ceilDiv(full.width, factor);
      PageEncoding page = tiled.get(i).encoding();
      if (page.unsupportedFeature == null
          && page.samples == full.samples
          && page.type() == full.type()
          && isPadded(height, page.height, page.blockHeight)
          && isPadded(width, page.width, page.blockWidth)) {
        levels.add(
            PageStack.along(Axis.Z, tiled.subList(i, i + 1))
                .croppedTo(Math.min(height, page.height), Math.min(width, page.width)));
      }
    }
    return levels;
  }

  /** A level that has no padding may instead have been rounded down. */
  private static boolean isPadded(long size, long stored, long tile) {
    return stored >= size - 1 && stored <= size + tile;
  }

  /** Adds a picture that the XML holds as a JPEG in base64, unless a page has it too. */
  private static void addPhotograph(
      String name, String base64, TiffFile file, DatasetBuilder builder) {
    if (base64.isEmpty()
        || builder.series().stream()
            .skip(1)
            .anyMatch(each -> each.image().info().name().equals(name))) {
      return;
    }
    if (!file.keepsPrivate()) {
      builder.note("Left out: the slide's " + name + " picture; --keep-private keeps it.");
      return;
    }
    try {
      builder.add(EmbeddedJpeg.of(name, Base64.getMimeDecoder().decode(base64), file.path()));
    } catch (IllegalArgumentException | ZigguratException _) {
      file.noteDamaged(name + " picture");
    }
  }

  private static XmlElement root(TiffFile file) {
    try {
      return XmlReader.of(file.first().text(Tag.DESCRIPTION), file.path())
          .element(xml -> xml.depth() <= DEEPEST_ELEMENT);
    } catch (ZigguratException _) {
      file.noteDamaged("XML, which gives the pixel size,");
      return new XmlElement("", Map.of(), "", List.of());
    }
  }

  /** In micrometres: between rows for index 0, and between columns for 1. NaN if not stated. */
  private static double spacing(XmlElement object, int index) {
    List<Double> millimetres =
        MetadataText.numbers(value(object, "DICOM_PIXEL_SPACING").replace('"', ' '));
    return millimetres.isEmpty()
        ? Double.NaN
        : 1000 * millimetres.get(Math.min(index, millimetres.size() - 1));
  }

  private static Optional<XmlElement> ofType(List<XmlElement> images, String type) {
    return images.stream()
        .filter(image -> value(image, "PIM_DP_IMAGE_TYPE").equals(type))
        .findFirst();
  }

  private static List<XmlElement> objects(XmlElement object, String name) {
    return attribute(object, name)
        .map(array -> array.child("Array").all("DataObject"))
        .orElse(List.of());
  }

  private static String value(XmlElement object, String name) {
    return attribute(object, name).map(XmlElement::text).orElse("");
  }

  private static Optional<XmlElement> attribute(XmlElement object, String name) {
    return object.children().stream()
        .filter(child -> child.attribute("Name").equals(name))
        .findFirst();
  }
}
