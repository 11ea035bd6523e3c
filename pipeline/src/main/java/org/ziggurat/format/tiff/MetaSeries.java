package org.ziggurat.format.tiff;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.xml.XmlElement;

/** The TIFF of MetaMorph and MetaXpress, in which each page lists its properties as XML. */
final class MetaSeries {
  private static final Pattern CLOCK =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d) (\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{1,3}))?");

  private MetaSeries() {}

  static boolean isIn(Ifd ifd) {
    return ifd.head(Tag.DESCRIPTION).startsWith("<MetaData>");
  }

  /** Pages are channels if each has its own illumination, z if the focus moves, or else time. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    List<Page> pages = file.pages();
    Map<String, String> first = properties(file, pages.getFirst());
    if (first.isEmpty() || PlainTiff.group(pages).size() > 1) {
      return null;
    }
    IntFunction<Map<String, String>> properties =
        i -> i == 0 ? first : properties(file, pages.get(i));
    List<String> illuminations = distinctIlluminations(pages.size(), properties);
    double depth =
        Math.abs(
            number(properties.apply(pages.size() - 1), "z-position") - number(first, "z-position"));
    Axis axis = illuminations.size() == pages.size() ? Axis.C : depth == 0 ? Axis.T : Axis.Z;
    PageStack stack = PageStack.along(axis, pages);
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    if ("on".equals(first.get("spatial-calibration-state"))) {
      Spacing z = axis == Axis.Z ? Spacing.of(depth / (pages.size() - 1)) : Spacing.UNKNOWN;
      info =
          info.withCalibration(
              new Calibration(Spacing.UNKNOWN, z, spacing(first, "y"), spacing(first, "x")));
    }
    if (stack.first().encoding().samples == 1) {
      info = info.withChannels((c, channel) -> channel(channel, properties.apply(c)));
    }
    if (illuminations.size() == info.shape().c()) {
      info =
          StatedChannel.applyAll(
              info, c -> new StatedChannel(illuminations.get(c), OptionalInt.empty()));
    }
    file.setStartTime(milliseconds(first) / 1000);
    info =
        PlaneSteps.withPlanes(
            info.withMetadata(m -> m.optics(optics(first))),
            planes(axis, pages.size(), properties));
    DatasetBuilder builder = file.newDataset("MetaSeries TIFF").add(new TiffSource(info, stack));
    if (illuminations.size() > 1 && axis != Axis.C) {
      builder.note("The pages alternate between illuminations, but are read as one channel.");
    }
    return builder;
  }

  private static PlaneTable planes(
      Axis axis, int count, IntFunction<Map<String, String>> properties) {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    double start = milliseconds(properties.apply(0));
    for (int i = 0; i < count; i++) {
      Map<String, String> page = properties.apply(i);
      Coords at = Coords.ZEROS.with(axis, i);
      double exposure = MetaMorph.duration(page.getOrDefault("Exposure Time", ""));
      planes
          .add(at.t(), at.c(), at.z())
          .set(Column.TIME, (milliseconds(page) - start) / 1000)
          .set(
              Column.EXPOSURE,
              exposure > 0 ? exposure : MetaMorph.exposure(page.getOrDefault("Description", "")))
          .set(Column.POSITION_Z, number(page, "z-position"))
          .set(Column.POSITION_Y, number(page, "stage-position-y"))
          .set(Column.POSITION_X, number(page, "stage-position-x"));
    }
    return planes.build();
  }

  private static Optics optics(Map<String, String> page) {
    String objective = page.getOrDefault("_MagSetting_", "");
    return Optics.NONE
        .with(Term.OBJECTIVE_MODEL, objective)
        .with(Quantity.MAGNIFICATION, WholeSlides.magnification(objective))
        .with(Quantity.NUMERICAL_APERTURE, number(page, "_MagNA_"))
        .with(Quantity.REFRACTIVE_INDEX, number(page, "_MagRI_"));
  }

  private static Channel channel(Channel channel, Map<String, String> page) {
    Optics optics = Optics.NONE.with(Quantity.EMISSION_WAVELENGTH, number(page, "wavelength"));
    long across = (long) number(page, "camera-binning-x");
    long down = (long) number(page, "camera-binning-y");
    ChannelDisplay display = channel.display();
    if ("off".equals(page.get("autoscale-state"))) {
      display = display.withRange(number(page, "scale-min"), number(page, "scale-max"));
    }
    return channel
        .withOptics(optics.with(Term.BINNING, across > 0 && down > 0 ? across + "x" + down : ""))
        .withDisplay(
            "on".equals(page.get("photonegative-mode")) ? display.withInverted(true) : display);
  }

  /** The clock at a page's acquisition, or NaN. Its milliseconds have no leading zeros. */
  static double milliseconds(Map<String, String> page) {
    Matcher clock = CLOCK.matcher(page.getOrDefault("acquisition-time-local", ""));
    if (!clock.matches()) {
      return Double.NaN;
    }
    int[] parts =
        IntStream.rangeClosed(1, 7)
            .map(i -> clock.group(i) == null ? 0 : Integer.parseInt(clock.group(i)))
            .toArray();
    try {
      return 1000.0
              * (double)
                  LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5])
                      .toEpochSecond(ZoneOffset.UTC)
          + parts[6];
    } catch (DateTimeException _) {
      return Double.NaN;
    }
  }

  /** The illuminations of the first pages, up to the first that is repeated. */
  private static List<String> distinctIlluminations(
      int count, IntFunction<Map<String, String>> properties) {
    Set<String> illuminations = new LinkedHashSet<>();
    for (int i = 0; i < count; i++) {
      String illumination = properties.apply(i).getOrDefault("_IllumSetting_", "");
      if (illumination.isEmpty() || !illuminations.add(illumination)) {
        break;
      }
    }
    return List.copyOf(illuminations);
  }

  private static Spacing spacing(Map<String, String> properties, String axis) {
    String unit = properties.getOrDefault("spatial-calibration-units", "");
    double size = Units.micrometres(number(properties, "spatial-calibration-" + axis), unit);
    return Spacings.withOrigin(Spacing.of(size), number(properties, "stage-position-" + axis));
  }

  private static double number(Map<String, String> properties, String id) {
    return MetadataText.number(properties.getOrDefault(id, ""));
  }

  /** A page's {@code prop} and {@code custom-prop} elements, as values by id. */
  private static Map<String, String> properties(TiffFile file, Page page) {
    Map<String, String> properties = new HashMap<>();
    file.ifd(page.ifd())
        .descriptionXml(MetaMorph.CHARSET)
        .ifPresent(root -> addProperties(root, properties));
    return properties;
  }

  private static void addProperties(XmlElement element, Map<String, String> properties) {
    if (element.name().endsWith("prop")) {
      properties.putIfAbsent(element.attribute("id"), element.attribute("value").strip());
    }
    element.children().forEach(child -> addProperties(child, properties));
  }
}
