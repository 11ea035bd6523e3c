package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.util.xml.XmlElement;

/** Akoya's and PerkinElmer's QPTIFF, in which each channel is a page that describes itself. */
final class Qptiff {
  private Qptiff() {}

  static boolean isIn(Ifd ifd) {
    return ifd.head(Tag.DESCRIPTION).contains("<PerkinElmer-QPI-ImageDescription");
  }

  static DatasetBuilder read(TiffFile file) {
    List<Page> full = new ArrayList<>();
    List<Page> reduced = new ArrayList<>();
    List<XmlElement> descriptions = new ArrayList<>();
    for (Page page : file.pages()) {
      XmlElement description = description(file.ifd(page.ifd()));
      String type = description.child("ImageType").text();
      // A program that saves a cut-out anew often describes only its first page.
      boolean isFurtherChannel =
          type.isEmpty() && !full.isEmpty() && page.encoding().matches(full.getFirst().encoding());
      if (type.equals("FullResolution") || isFurtherChannel) {
        full.add(page);
        descriptions.add(description);
      } else if (type.equals("ReducedResolution")) {
        reduced.add(page);
      }
    }
    if (full.isEmpty()) {
      throw new UnreadVariantException(file.path(), "a QPTIFF with no page of the full resolution");
    }
    PageStack stack = PageStack.along(Axis.C, full);
    XmlElement first = descriptions.getFirst();
    Optics optics =
        Optics.NONE
            .with(
                Optics.Quantity.MAGNIFICATION,
                WholeSlides.magnification(first.child("Objective").text()))
            .with(Optics.Term.MICROSCOPE_MODEL, first.child("InstrumentType").text());
    int samples = stack.first().encoding().samples;
    ImageInfo info =
        DisplayTags.describe(file.name(), stack, file)
            .withMetadata(m -> m.optics(optics))
            .withChannels(
                (c, usual) -> {
                  XmlElement page = descriptions.get(c / samples);
                  return (samples == 1 ? channel(page).or(usual) : usual).withOptics(optics(page));
                });
    return WholeSlides.build(
        "QPTIFF",
        file,
        info,
        stack,
        PlainTiff.takeLevels(stack, new ArrayList<>(PlainTiff.group(reduced))));
  }

  /** Only the XML tells a channel from the slide's label, so a page cannot be read without it. */
  private static XmlElement description(Ifd ifd) {
    return isIn(ifd)
        ? ifd.descriptionXml(UTF_8)
            .orElseThrow(() -> ifd.input().damaged("the XML of a QPTIFF page is malformed"))
        : XmlElement.ABSENT;
  }

  /** A channel is named for its marker, such as CD8, or else for its dye or filter. */
  private static StatedChannel channel(XmlElement description) {
    String marker = marker(description);
    OptionalInt rgb =
        MetadataText.colour(
            MetadataText.numbers(description.child("Color").text().replace(',', ' ')), 255);
    return new StatedChannel(
        marker.isEmpty() ? description.child("Name").text() : marker,
        rgb.orElse(0) == 0 ? OptionalInt.empty() : rgb);
  }

  private static String marker(XmlElement description) {
    XmlElement marker = description.child("Biomarker");
    return marker.children().isEmpty() ? marker.text() : marker.child("Name").text();
  }

  private static Optics optics(XmlElement description) {
    double microseconds = MetadataText.number(description.child("ExposureTime").text());
    return Optics.NONE
        .with(Optics.Quantity.EXPOSURE, microseconds / 1e6)
        .with(
            Optics.Term.FLUOROPHORE,
            marker(description).isEmpty() ? "" : description.child("Name").text())
        .with(Optics.Term.DETECTOR_MODEL, description.child("CameraType").text());
  }
}
