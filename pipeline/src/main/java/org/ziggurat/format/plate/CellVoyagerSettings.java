package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.WellName;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/**
 * The two descriptions beside a CellVoyager's list of images. Either may be absent.
 *
 * @param detail {@code MeasurementDetail.mrf}, with the plate and each channel's pixel size
 * @param channels the protocol's channels by number, from the {@code .mes} file that it names
 * @param texts each file that was read
 */
record CellVoyagerSettings(
    XmlElement detail,
    Map<Integer, XmlElement> channels,
    List<XmlElement> lights,
    Map<Path, String> texts) {
  private static final String DETAIL = "MeasurementDetail.mrf";

  /** An emission filter such as {@code BP525/50}: its centre and its width. */
  private static final Pattern BAND = Pattern.compile("BP(\\d{3,4})/(\\d{1,3})");

  static CellVoyagerSettings beside(Path list, Consumer<String> note) throws IOException {
    Map<Path, String> texts = new LinkedHashMap<>();
    XmlElement detail = read(list, DETAIL, texts);
    String name = IndexValues.relativePath(detail.attribute("MeasurementSettingFileName"));
    XmlElement protocol = read(list, name, texts);
    if (texts.isEmpty()) {
      note.accept(DETAIL + ", which has the pixel size, is missing; pass --voxel-size.");
    } else if (texts.size() == 1) {
      note.accept("The .mes file, which names the channels, is missing.");
    }
    Map<Integer, XmlElement> channels = new TreeMap<>();
    protocol.child("ChannelList").all("Channel").forEach(each -> channels.put(number(each), each));
    return new CellVoyagerSettings(
        detail, channels, protocol.child("LightSourceList").all("LightSource"), texts);
  }

  private static XmlElement read(Path list, String name, Map<Path, String> texts)
      throws IOException {
    if (!new FolderListing(list.resolveSibling("")).holds(name)) {
      return XmlElement.ABSENT;
    }
    Path file = list.resolveSibling(name);
    String text = new IndexValues(file).text(StandardCharsets.UTF_8);
    texts.put(file, text.substring(Math.max(0, text.indexOf('<'))));
    return XmlReader.of(text, file).element();
  }

  private static int number(XmlElement channel) {
    return (int) value(channel, "Ch");
  }

  private static double value(XmlElement element, String attribute) {
    return MetadataText.number(element.attribute(attribute));
  }

  String plateName() {
    return detail.child("MeasurementSamplePlate").attribute("Name");
  }

  WellName lastWell() {
    return IndexValues.lastWell(detail.attribute("RowCount"), detail.attribute("ColumnCount"));
  }

  Set<Integer> channelNumbers() {
    return channels.keySet();
  }

  private XmlElement settingsOf(int channel) {
    return channels.getOrDefault(channel, XmlElement.ABSENT);
  }

  Optics optics(int channel) {
    return Optics.NONE
        .with(Term.MICROSCOPE_MANUFACTURER, "Yokogawa")
        .with(Term.MICROSCOPE_MODEL, detail.attribute("TargetSystem"))
        .with(Term.OBJECTIVE_MODEL, settingsOf(channel).attribute("Objective"))
        .with(Quantity.MAGNIFICATION, value(settingsOf(channel), "Magnification"));
  }

  PlateIndex.ChannelFacts channel(int number) {
    XmlElement own = settingsOf(number);
    XmlElement camera =
        detail.all("MeasurementChannel").stream()
            .filter(each -> number(each) == number)
            .findFirst()
            .orElse(XmlElement.ABSENT);
    String colour = own.attribute("Color");
    return new PlateIndex.ChannelFacts(
        new StatedChannel(
            name(own),
            colour.matches("#\\p{XDigit}{8}")
                ? OptionalInt.of(Integer.parseInt(colour.substring(3), 16))
                : OptionalInt.empty()),
        channelOptics(own),
        Calibration.micrometres(
            Double.NaN,
            value(camera, "VerticalPixelDimension"),
            value(camera, "HorizontalPixelDimension")));
  }

  /** What is stained, with the filter where that alone does not tell the channels apart. */
  private String name(XmlElement own) {
    String target = own.attribute("Target");
    long alike =
        channels.values().stream().filter(each -> each.attribute("Target").equals(target)).count();
    return alike == 1 && !target.isBlank()
        ? target
        : (target + " " + own.attribute("Acquisition")).strip();
  }

  private Optics channelOptics(XmlElement own) {
    String binning = own.attribute("Binning");
    Optics optics =
        Optics.NONE
            .with(Quantity.EXPOSURE, value(own, "ExposureTime") / 1000)
            .with(Quantity.PINHOLE_SIZE, value(own, "PinholeDiameter"))
            .with(Term.FLUOROPHORE, own.attribute("Fluorophore"))
            .with(Term.BINNING, binning.matches("\\d+") ? binning + "x" + binning : "");
    List<XmlElement> used = own.all("LightSourceName");
    for (XmlElement light : lights) {
      if (used.size() == 1 && light.attribute("Name").equals(used.getFirst().text())) {
        optics = optics.with(Quantity.EXCITATION_WAVELENGTH, value(light, "WaveLength"));
      }
    }
    MatchResult band =
        BAND.matcher(own.attribute("Acquisition")).results().findFirst().orElse(null);
    if (band == null) {
      return optics;
    }
    double centre = Double.parseDouble(band.group(1));
    double half = Double.parseDouble(band.group(2)) / 2;
    return optics
        .with(Quantity.EMISSION_WAVELENGTH, centre)
        .with(Quantity.EMISSION_CUT_IN, centre - half)
        .with(Quantity.EMISSION_CUT_OUT, centre + half);
  }
}
