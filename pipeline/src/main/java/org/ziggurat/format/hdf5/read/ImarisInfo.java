package org.ziggurat.format.hdf5.read;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.PlaneTable;

/** What the group {@code DataSetInfo} of an Imaris file says of its image, all of it as text. */
record ImarisInfo(Optional<Hdf5Node> group) {
  private static final String NO_NAME = "(name not specified)";
  private static final String NUMBER = "(\\d+(?:[.,]\\d*)?(?:[eE][-+]?\\d+)?)";

  /** Such as {@code 63x}, {@code 488 nm}, or a filter's band of {@code 500-550}. */
  private static final Pattern AMOUNT =
      Pattern.compile(NUMBER + "(?:\\s*(?:nm)?\\s*-\\s*" + NUMBER + ")?\\s*([\\p{L}×]*)");

  /** The attributes of one of its groups, such as {@code Image}. */
  Attributes section(String name) {
    return group.flatMap(all -> all.child(name)).map(Hdf5Node::attributes).orElse(Attributes.NONE);
  }

  ImageInfo describe(ImageInfo plain, boolean keepsPrivate) {
    Attributes image = section("Image");
    PlaneTable times = times(plain.shape());
    Optics optics = objective(image).or(objective(section("Channel 0")));
    StatedGrid grid =
        grid(image, plain.shape()).with(Axis.T, times.evenTimeStep(plain.shape().t()), 0, "s");
    return grid.applyTo(plain)
        .withChannels((c, usual) -> channel(section("Channel " + c), usual))
        .withMetadata(
            metadata ->
                metadata.optics(optics).planes(times).vendor(keepsPrivate ? allText() : Map.of()));
  }

  /** The extents run from the outer edge of the first voxel to that of the last. */
  private static StatedGrid grid(Attributes image, Coords shape) {
    String unit = image.text("Unit").isEmpty() ? "um" : image.text("Unit");
    StatedGrid grid = StatedGrid.NONE;
    for (int i = 0; i < 3; i++) {
      Axis axis = Axis.SPATIAL.get(2 - i);
      double start = image.number("ExtMin" + i);
      double step = (image.number("ExtMax" + i) - start) / (double) shape.get(axis);
      grid = grid.with(axis, step, start + step / 2, unit);
    }
    return grid;
  }

  /** A time point has one stamp, which goes to the first plane of each of its channels. */
  private PlaneTable times(Coords shape) {
    Attributes stamps = section("TimeInfo");
    Optional<LocalDateTime> start = stamp(stamps, 0);
    PlaneTable.Builder planes = new PlaneTable.Builder();
    boolean advances = false;
    for (int t = 0; t < shape.t() && start.isPresent(); t++) {
      double seconds =
          stamp(stamps, t)
              .map(stamp -> Duration.between(start.get(), stamp))
              .map(span -> (double) span.toSeconds() + span.toNanosPart() / 1e9)
              .orElse(Double.NaN);
      advances |= seconds > 0;
      for (int c = 0; c < shape.c(); c++) {
        planes.add(t, c, 0).set(PlaneTable.Column.TIME, seconds);
      }
    }
    // Writers that know no times repeat one stamp.
    return advances ? planes.build() : PlaneTable.NONE;
  }

  private static Optional<LocalDateTime> stamp(Attributes stamps, int t) {
    try {
      return Optional.of(LocalDateTime.parse(stamps.text("TimePoint" + (t + 1)).replace(' ', 'T')));
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private static Optics objective(Attributes section) {
    return Optics.NONE
        .with(Quantity.MAGNIFICATION, amount(section.text("LensPower")))
        .with(Quantity.NUMERICAL_APERTURE, amount(section.text("NumericalAperture")))
        .with(Quantity.REFRACTIVE_INDEX, amount(section.text("RefractionIndexImmersion")));
  }

  private static Channel channel(Attributes section, Channel usual) {
    Channel channel =
        new StatedChannel(section.text("Name").replace(NO_NAME, ""), colour(section))
            .or(usual)
            .withOptics(
                Optics.NONE
                    .with(
                        Quantity.EXCITATION_WAVELENGTH,
                        amount(section.text("LSMExcitationWavelength")))
                    .with(
                        Quantity.EMISSION_WAVELENGTH,
                        amount(section.text("LSMEmissionWavelength"))));
    List<Double> range = section.numbers("ColorRange");
    return range.size() == 2
        ? channel.withDisplay(channel.display().withRange(range.getFirst(), range.getLast()))
        : channel;
  }

  /** Of a table of colours, the last, which shows the highest values. */
  private static OptionalInt colour(Attributes section) {
    List<String> table = List.of(section.text("ColorTable").split("\\s+", -1));
    return MetadataText.colour(
        section.text("ColorMode").equals("TableColor") && table.size() >= 3
            ? table.subList(table.size() - 3, table.size()).stream()
                .map(MetadataText::number)
                .toList()
            : section.numbers("Color"),
        1);
  }

  /** The middle of a band, and a length in nanometres; NaN for any other text. */
  private static double amount(String text) {
    Matcher words = AMOUNT.matcher(text);
    if (!words.matches()) {
      return Double.NaN;
    }
    double first = MetadataText.number(words.group(1));
    double value =
        words.group(2) == null ? first : (first + MetadataText.number(words.group(2))) / 2;
    double nanometres = Units.micrometres(value * 1000, words.group(3));
    return Double.isNaN(nanometres) ? value : nanometres;
  }

  /** By names such as {@code Image/Description}. */
  private Map<String, String> allText() {
    Map<String, String> all = new LinkedHashMap<>();
    for (String name : group.map(Hdf5Node::names).orElse(List.of())) {
      Attributes section = section(name);
      section
          .names()
          .forEach(key -> all.put(name + "/" + key, String.join(" ", section.texts(key))));
    }
    return all;
  }
}
