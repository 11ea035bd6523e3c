package org.ziggurat.format.plate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.plate.PlaneRecord.ChannelId;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.util.xml.XmlReader;

/** The index that Harmony exports for an Operetta or an Opera Phenix. It is read as a stream. */
final class HarmonyIndex implements PlateIndex {
  static final List<String> NAMES = List.of("Index.idx.xml", "Index.xml", "Index.ref.xml");

  private final IndexValues values;
  private final List<PlaneRecord> planes = new ArrayList<>();

  /** The children of the root and of the plate that are plain values. */
  private final Map<String, String> plate = new LinkedHashMap<>();

  /** Up to version 5 each image repeats its channel's settings; later only the maps have them. */
  private final Map<Integer, Map<String, String>> channels = new TreeMap<>();

  private final Set<Integer> channelsWithImages = new HashSet<>();

  /** Columbus has the same root, but several planes in a file, and is left to Bio-Formats. */
  static boolean isIn(String head) {
    return head.contains("EvaluationInputData") && !head.contains("perkinelmer.com/Columbus");
  }

  HarmonyIndex(Path file) throws IOException {
    values = new IndexValues(file);
    try (InputStream in = Files.newInputStream(file)) {
      XmlReader xml = XmlReader.of(in, file);
      while (xml.nextChildOf(1)) {
        switch (xml.name()) {
          case "Plates" -> readPlates(xml);
          case "Maps" -> readMaps(xml);
          case "Images" -> readImages(xml);
          case "User", "InstrumentType" -> plate.put(xml.name(), xml.element().text());
          default -> {}
        }
      }
    }
  }

  private void readPlates(XmlReader xml) {
    while (xml.nextChildOf(2)) {
      plate.putAll(children(xml));
    }
  }

  private void readMaps(XmlReader xml) {
    while (xml.nextChildOf(2)) {
      while (xml.nextChildOf(3)) {
        String id = xml.attribute("ChannelID");
        if (!id.isEmpty()) {
          children(xml).forEach(settingsOf(values.whole("ChannelID", id))::putIfAbsent);
        }
      }
    }
  }

  private void readImages(XmlReader xml) {
    while (xml.nextChildOf(2)) {
      Map<String, String> image = children(xml);
      int channel = values.wholeOrOne("ChannelID", text(image, "ChannelID"));
      String file = IndexValues.relativePath(text(image, "URL"));
      if (!file.isEmpty() && channelsWithImages.add(channel)) {
        settingsOf(channel).putAll(image);
      }
      int flim = values.wholeOrOne("FlimID", text(image, "FlimID"));
      planes.add(
          new PlaneRecord(
              new PlaneRecord.Field(
                  values.well(text(image, "Row"), text(image, "Col")),
                  values.wholeOrOne("FieldID", text(image, "FieldID"))),
              values.wholeOrOne("TimepointID", text(image, "TimepointID")),
              new ChannelId(channel, flim <= 1 ? "" : "FLIM " + flim),
              values.wholeOrOne("PlaneID", text(image, "PlaneID")),
              file,
              facts(image)));
      Limits.checkPieces(values.file(), planes.size());
    }
  }

  /** The stage's y runs upwards. */
  private static PlaneRecord.Facts facts(Map<String, String> image) {
    double clock = IndexValues.clock(text(image, "AbsTime"));
    double scheduled = seconds(image, "MeasurementTimeOffset");
    return new PlaneRecord.Facts(
        clock,
        scheduled,
        seconds(image, "ExposureTime"),
        micrometres(image, "PositionZ"),
        0 - micrometres(image, "PositionY"),
        micrometres(image, "PositionX"));
  }

  private Map<String, String> settingsOf(int channel) {
    Limits.checkChannels(values.file(), channels.size());
    return channels.computeIfAbsent(channel, _ -> new LinkedHashMap<>());
  }

  /** The texts of the current element's children by name, each followed by its unit, if any. */
  private static Map<String, String> children(XmlReader xml) {
    Map<String, String> children = HashMap.newHashMap(48);
    for (int parent = xml.depth(); xml.nextChildOf(parent); ) {
      String name = xml.name();
      String unit = xml.attribute("Unit");
      if (!xml.nextChildOf(parent + 1) && !xml.text().isBlank()) {
        String text = xml.text().strip();
        children.put(name, unit.isEmpty() ? text : text + " " + unit);
      }
    }
    return children;
  }

  private static String text(Map<String, String> element, String name) {
    return element.getOrDefault(name, "");
  }

  private static double number(Map<String, String> element, String name) {
    String text = text(element, name);
    int space = text.indexOf(' ');
    return MetadataText.number(space < 0 ? text : text.substring(0, space));
  }

  private static String unit(Map<String, String> element, String name, String usual) {
    String text = text(element, name);
    int space = text.indexOf(' ');
    return space < 0 ? usual : text.substring(space + 1);
  }

  /** Rounded to a femtometre, which removes the digits that converting from metres adds. */
  private static double micrometres(Map<String, String> element, String name) {
    String unit = unit(element, name, "m");
    double perUnit = unit.equals("m") ? 1e6 : Units.micrometres(1, unit);
    return Math.rint(number(element, name) * perUnit * 1e9) / 1e9;
  }

  private static double seconds(Map<String, String> element, String name) {
    String unit = unit(element, name, "s");
    return unit.equals("s") ? number(element, name) : Units.seconds(number(element, name), unit);
  }

  @Override
  public Overview overview() {
    return new Overview(
        "Harmony plate",
        values.file().resolveSibling(""),
        List.of(values.file()),
        plate.getOrDefault("Name", text(plate, "PlateID")),
        IndexValues.lastWell(text(plate, "PlateRows"), text(plate, "PlateColumns")));
  }

  @Override
  public List<PlaneRecord> planes() {
    return planes;
  }

  @Override
  public Set<Integer> channelNumbers() {
    return channels.keySet();
  }

  @Override
  public ChannelFacts channel(ChannelId id, ImageInfo firstFile) {
    Map<String, String> own = settingsOf(id.number());
    String binning = text(own, "BinningX") + "x" + text(own, "BinningY");
    Optics optics =
        Optics.NONE
            .with(Quantity.EXCITATION_WAVELENGTH, number(own, "MainExcitationWavelength"))
            .with(Quantity.EMISSION_WAVELENGTH, number(own, "MainEmissionWavelength"))
            .with(Quantity.EXPOSURE, seconds(own, "ExposureTime"))
            .with(Term.DETECTOR_MODEL, text(own, "CameraType"))
            .with(Term.BINNING, binning.matches("\\d+x\\d+") ? binning : "")
            .with(Term.ILLUMINATION, text(own, "IlluminationType"))
            .with(Term.CONTRAST_METHOD, text(own, "ChannelType"));
    // The files' own resolution tags give the camera's pixel, before the objective.
    return new ChannelFacts(
        new StatedChannel(text(own, "ChannelName"), OptionalInt.empty()),
        optics,
        Calibration.micrometres(
            Double.NaN,
            micrometres(own, "ImageResolutionY"),
            micrometres(own, "ImageResolutionX")));
  }

  @Override
  public Optics optics(ImageInfo firstFile) {
    Map<String, String> first = settingsOf(Collections.min(channelsWithImages));
    return Optics.NONE
        .with(Term.MICROSCOPE_MODEL, text(plate, "InstrumentType"))
        .with(Quantity.MAGNIFICATION, number(first, "ObjectiveMagnification"))
        .with(Quantity.NUMERICAL_APERTURE, number(first, "ObjectiveNA"));
  }

  @Override
  public Map<String, String> vendorText() {
    Map<String, String> all = new TreeMap<>(plate);
    channels.forEach(
        (id, own) -> own.forEach((name, text) -> all.put("Channel " + id + " " + name, text)));
    return all;
  }

  @Override
  public List<String> notes() {
    return List.of();
  }
}
