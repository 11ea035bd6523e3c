package org.ziggurat.format.dicom;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.dicom.FrameFormat.Colour;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Makes a dataset of some instances, and holds what slides and stacks have in common. */
final class DicomImages {
  private final StoragePath input;
  private final Optional<StoragePath> named;
  private final Settings settings;
  private final DatasetBuilder builder;
  private final Map<String, Integer> names = new HashMap<>();

  /** {@code named} is the file that the user chose, whose image alone is wanted. */
  DicomImages(StoragePath input, Optional<StoragePath> named, Settings settings) {
    this.input = input;
    this.named = named;
    this.settings = settings;
    builder = new DatasetBuilder(input, "DICOM");
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
  }

  StoragePath input() {
    return input;
  }

  DatasetBuilder builder() {
    return builder;
  }

  InstanceReader reader() {
    return new InstanceReader(builder, settings.has(Options.FILL_GAPS));
  }

  boolean keepsPrivate() {
    return settings.has(Options.KEEP_PRIVATE);
  }

  /** Whether an image of these files is wanted. If not, the user is told that there are others. */
  boolean wants(Stream<DicomInstance> files) {
    if (named.isEmpty() || files.anyMatch(file -> file.path().equals(named.get()))) {
      return true;
    }
    builder.note("Its series has further images; open the folder to get them all.");
    return false;
  }

  Dataset build(List<DicomInstance> instances) {
    List<List<DicomInstance>> all =
        Grouping.by(instances, each -> DicomInstance.seriesOf(each.header()));
    all.sort(
        Comparator.comparingDouble(
            each -> each.getFirst().header().number(DicomTag.SERIES_NUMBER)));
    for (List<DicomInstance> series : all) {
      for (List<DicomInstance> alike : Grouping.by(series, this::isOfSlide)) {
        if (isOfSlide(alike.getFirst())) {
          new SlideSeries(this).add(alike);
        } else {
          new StackSeries(this).add(alike);
        }
      }
    }
    return builder.build();
  }

  /** A photograph without tiles is read as any plain picture is, but held back as a slide's are. */
  private boolean isOfSlide(DicomInstance file) {
    return file.isTiled() || (file.isSlidePhotograph() && !keepsPrivate());
  }

  /** Reports the files that a concatenation says it has, and lacks. */
  void checkConcatenations(List<DicomInstance> instances) {
    for (List<DicomInstance> parts : Grouping.by(instances, DicomInstance::concatenation)) {
      DicomItem header = parts.getFirst().header();
      long end =
          parts.stream()
              .mapToLong(part -> (long) part.firstFrame() + part.frames())
              .max()
              .orElseThrow();
      if (header.integer(DicomTag.CONCATENATION_TOTAL, 0) > parts.size()
          || end > parts.stream().mapToLong(DicomInstance::frames).sum()) {
        builder.missing("a file of its concatenation");
      }
    }
  }

  /**
   * An image with what any instance says of it. Its name is made of the modality and the series'
   * number, since files are often named after a patient or a UID.
   *
   * @param kind tells it from the series' main image, such as "label"; or is empty
   */
  ImageInfo describe(DicomInstance first, Coords shape, String kind) {
    Limits.checkShape(first.path(), shape);
    DicomItem header = first.header();
    FrameFormat format = first.format();
    ImageInfo info = ImageInfo.of(name(header, kind), shape, format.type());
    if (format.colour() == Colour.PALETTE) {
      int count = 1 << Math.min(format.stored(), 16);
      info =
          info.withPalette(
              DicomPalette.read(header, count)
                  .orElseThrow(
                      () -> ZigguratException.damaged(first.path(), "its palette is corrupt")));
    } else if (format.colour() == Colour.INVERTED_GREY) {
      info = info.withChannels((_, each) -> each.withDisplay(each.display().withInverted(true)));
    } else if (format.samples() == 3) {
      info =
          info.withKind(shape.c() == 3 ? ImageInfo.Kind.RGB : ImageInfo.Kind.INTENSITY)
              .withChannels((c, _) -> Channel.RGB.get(c % 3));
    }
    if (header.text(DicomTag.BURNED_IN_ANNOTATION).equals("YES")
        || header.text(DicomTag.LABEL_IN_IMAGE).equals("YES")) {
      builder.note(info.name() + " says that its pixels show text that can identify a patient.");
    }
    Optics scanner =
        Optics.NONE
            .with(Optics.Term.MICROSCOPE_MANUFACTURER, header.text(DicomTag.MANUFACTURER))
            .with(Optics.Term.MICROSCOPE_MODEL, header.text(DicomTag.MODEL));
    Map<String, String> vendor =
        keepsPrivate() ? DicomParser.allAttributes(first.path()) : Map.of();
    return withProfile(info, header)
        .withMetadata(metadata -> metadata.optics(scanner).vendor(vendor));
  }

  /** An image with an item's ICC profile, if that has one and the image is in colour. */
  static ImageInfo withProfile(ImageInfo info, DicomItem item) {
    byte[] profile = item.bytes(DicomTag.ICC_PROFILE);
    return profile.length == 0 || info.kind() == ImageInfo.Kind.INTENSITY
        ? info
        : info.withMetadata(metadata -> metadata.colourProfile(ColourProfile.of(profile)));
  }

  private String name(DicomItem header, String kind) {
    String modality = header.text(DicomTag.MODALITY);
    int number = header.integer(DicomTag.SERIES_NUMBER, -1);
    String name =
        Stream.of(
                modality.equals("SM")
                    ? "Slide"
                    : modality.matches("[A-Z]{2,8}") ? modality : "Image",
                number < 0 ? "" : "series " + number,
                keepsPrivate() ? header.text(DicomTag.SERIES_DESCRIPTION) : "",
                kind)
            .filter(word -> !word.isEmpty())
            .collect(Collectors.joining(" "));
    int count = names.merge(name, 1, Integer::sum);
    return count == 1 ? name : name + " (" + count + ")";
  }

  /** Millimetres as micrometres, without the last digits that the multiplication disturbs. */
  static double micrometres(double millimetres) {
    return Double.isFinite(millimetres)
        ? BigDecimal.valueOf(millimetres).movePointRight(3).round(new MathContext(12)).doubleValue()
        : Double.NaN;
  }
}
