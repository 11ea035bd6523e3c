package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** Parses OME-XML. */
public final class OmeXml {
  /** The default colour in schemas before 2012, which means that none was chosen. */
  private static final int OLD_DEFAULT_COLOUR = Integer.MIN_VALUE;

  private final XmlReader xml;
  private final Object file;
  private final InstrumentReader instruments = new InstrumentReader();
  private final OmeAnnotations annotations;
  private final PlaneScanner scanner;

  private OmeXml(String text, Object file) {
    scanner = new PlaneScanner(text, file);
    xml = XmlReader.of(scanner.remainder(), file);
    this.file = file;
    annotations = new OmeAnnotations(file);
  }

  /** Whether a text that starts like this is OME-XML. */
  public static boolean isOme(String head) {
    return rootOffset(head) >= 0;
  }

  /** The UUID in the start of a document, which may be cut off anywhere; empty if it has none. */
  public static String uuidIn(String head) {
    int root = rootOffset(head);
    int end = root < 0 ? -1 : head.indexOf('>', root);
    int attribute = end < 0 ? -1 : head.indexOf("UUID=", root, end);
    int close = attribute < 0 ? -1 : head.indexOf(head.charAt(attribute + 5), attribute + 6);
    return close < 0 ? "" : head.substring(attribute + 6, close).strip();
  }

  /** Where the root element starts, if it is {@code OME}; otherwise -1. */
  private static int rootOffset(String head) {
    int at = head.indexOf('<');
    if (at < 0 || (at > 3 && !head.substring(0, at).isBlank())) {
      return -1; // Only a byte-order mark or white space may come first.
    }
    while (head.startsWith("<?", at) || head.startsWith("<!", at)) {
      int end = head.startsWith("<!--", at) ? head.indexOf("-->", at) : at + 1;
      at = end < 0 ? -1 : head.indexOf('<', end);
    }
    int end = at + 1;
    while (at >= 0 && end < head.length() && " \t\r\n>/".indexOf(head.charAt(end)) < 0) {
      end++;
    }
    return at >= 0 && (head.startsWith("<OME", end - 4) || head.startsWith(":OME", end - 4))
        ? at
        : -1;
  }

  /**
   * Parses a whole document.
   *
   * @param file names it in error messages
   * @throws ZigguratException if it is malformed or has a DTD
   */
  public static OmeDocument parse(String text, Object file) {
    return new OmeXml(text, file).document();
  }

  private OmeDocument document() {
    String uuid = xml.attribute("UUID");
    String creator = xml.attribute("Creator");
    Optional<String> metadataFile = Optional.empty();
    List<OmeImage> images = new ArrayList<>();
    List<OmePlate> plates = new ArrayList<>();
    while (xml.nextChildOf(1)) {
      switch (xml.name()) {
        case "BinaryOnly" -> metadataFile = Optional.of(xml.attribute("MetadataFile"));
        case "Instrument" -> instruments.add(xml.element());
        case "Image" -> image(images);
        case "StructuredAnnotations" -> annotations.read(xml);
        case "Plate" -> plates.add(plate());
        default -> {}
      }
    }
    return new OmeDocument(uuid, creator, metadataFile, images, plates);
  }

  /** Old schemas allow an image several {@code Pixels}, and keep its channels beside them. */
  private void image(List<OmeImage> images) {
    String id = xml.attribute("ID");
    String name = xml.attribute("Name");
    List<XmlElement> children = new ArrayList<>();
    List<String> annotationIds = new ArrayList<>();
    double[] stage = {Double.NaN, Double.NaN, Double.NaN};
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      switch (xml.name()) {
        case "InstrumentRef",
            "ObjectiveSettings",
            "ObjectiveRef",
            "ImagingEnvironment",
            "LogicalChannel",
            "ChannelInfo" ->
            children.add(xml.element());
        case "StageLabel" -> position(stage);
        case "AnnotationRef" -> annotationIds.add(xml.attribute("ID"));
        case "Pixels" -> {
          XmlElement image = new XmlElement("Image", Map.of(), "", children);
          images.add(pixels(id, name, image, stage, annotationIds));
        }
        default -> {}
      }
    }
  }

  /**
   * Reads a {@code Pixels}.
   *
   * @param image holds the children of the {@code Image} that came before
   * @param annotationIds to add to, and which the image's later references will join
   */
  private OmeImage pixels(
      String id, String name, XmlElement image, double[] origin, List<String> annotationIds) {
    Coords size = coords("Size", count("SizeY", 0), count("SizeX", 0));
    String letters = xml.attribute("DimensionOrder");
    List<Axis> order = OmeImage.parseOrder(letters.isEmpty() ? "XYZCT" : letters);
    if (order == null) {
      throw ZigguratException.damaged(file, "its OME-XML has the DimensionOrder " + letters);
    }
    String type =
        xml.attribute("Type").isEmpty() ? xml.attribute("PixelType") : xml.attribute("Type");
    Calibration calibration = Calibration.NONE.with(Axis.T, Spacing.of(seconds("TimeIncrement")));
    for (Axis axis : Axis.SPATIAL) {
      Spacing spacing = Spacing.of(length("PhysicalSize" + axis));
      calibration =
          calibration.with(axis, Spacings.withOrigin(spacing, origin[Axis.SPATIAL.indexOf(axis)]));
    }
    List<XmlElement> channels = new ArrayList<>();
    List<OmeImage.TiffData> tiffData = new ArrayList<>();
    PlaneReading reading = new PlaneReading();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      switch (xml.name()) {
        case "Channel" -> channels.add(xml.element());
        case "TiffData" -> tiffData.add(tiffData(tiffData.isEmpty() ? null : tiffData.getLast()));
        case PlaneScanner.RUN -> scanner.read(index("Index"), reading);
        case "Plane" -> plane(reading);
        case "AnnotationRef" -> annotationIds.add(xml.attribute("ID"));
        default -> {}
      }
    }
    if (channels.isEmpty()) {
      channels.addAll(image.all("LogicalChannel"));
      channels.addAll(image.all("ChannelInfo"));
    }
    PlaneTable planes = reading.build();
    List<Optics> optics = channels.stream().map(instruments::ofChannel).toList();
    return new OmeImage(
        id,
        name,
        size,
        order,
        type,
        PlaneReading.complete(calibration, planes, size.t()),
        channels.stream().map(OmeXml::channel).toList(),
        tiffData,
        new OmeFacts(instruments.ofImage(image), optics, planes, annotationIds, annotations));
  }

  /** One with a prefix or with children. Schemas before 2010 keep the values in two children. */
  private void plane(PlaneReading planes) {
    planes.add(index("TheT"), index("TheC"), index("TheZ"));
    int depth = xml.depth();
    do {
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        double value = real(PlaneReading.ATTRIBUTES.get(column.ordinal()));
        if (!Double.isNaN(value)) {
          planes.set(column, value, xml.attribute(PlaneReading.UNITS.get(column.ordinal())));
        }
      }
    } while (xml.nextChildOf(depth));
  }

  /** -1, which is in no image, if the attribute is absent or malformed. */
  private long index(String attribute) {
    double value = real(attribute);
    return Double.isNaN(value) ? -1 : (long) value;
  }

  /** Sets those of z, y and x that have a unit. Others are in arbitrary stage units. */
  private void position(double[] zyx) {
    for (int i = 0; i < zyx.length; i++) {
      String attribute = "ZYX".substring(i, i + 1);
      String unit = xml.attribute(attribute.concat("Unit"));
      double value = unit.isEmpty() ? Double.NaN : Units.micrometres(real(attribute), unit);
      zyx[i] = Double.isNaN(value) ? zyx[i] : value;
    }
  }

  /** NaN if the attribute is absent or malformed, which is tolerated where it locates no pixels. */
  private double real(String attribute) {
    return MetadataText.number(xml.attribute(attribute));
  }

  /** An attribute that locates pixels, and so must be valid if it is present. */
  private long count(String attribute, long otherwise) {
    if (xml.attribute(attribute).isEmpty()) {
      return otherwise;
    }
    double value = real(attribute);
    if (!(value >= 0 && value == Math.rint(value))) {
      throw ZigguratException.damaged(file, attribute + " in its OME-XML is not a count");
    }
    return (long) value;
  }

  private double length(String attribute) {
    String unit = xml.attribute(attribute.concat("Unit"));
    double value = Math.abs(real(attribute));
    return unit.isEmpty() || unit.equals("µm") ? value : Units.micrometres(value, unit);
  }

  private double seconds(String attribute) {
    String unit = xml.attribute(attribute.concat("Unit"));
    return unit.isEmpty() ? real(attribute) : Units.seconds(real(attribute), unit);
  }

  private Coords coords(String prefix, long y, long x) {
    long t = count(prefix.concat("T"), 0);
    return new Coords(t, count(prefix.concat("C"), 0), count(prefix.concat("Z"), 0), y, x);
  }

  private static StatedChannel channel(XmlElement channel) {
    String name = channel.attribute(channel.attribute("Name").isBlank() ? "Fluor" : "Name").strip();
    int rgba = (int) (long) MetadataText.number(channel.attribute("Color").strip());
    boolean chosen = rgba != OLD_DEFAULT_COLOUR && rgba >>> 8 != 0;
    return new StatedChannel(name, chosen ? OptionalInt.of(rgba >>> 8) : OptionalInt.empty());
  }

  /** Shares the previous element's strings, since there may be one element for each plane. */
  private OmeImage.TiffData tiffData(OmeImage.@Nullable TiffData previous) {
    Coords first = coords("First", 0, 0);
    long ifd = count("IFD", -1);
    long count = count("PlaneCount", count("NumPlanes", ifd < 0 ? -1 : 1));
    String fileName = "";
    String uuid = "";
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("UUID")) {
        fileName = xml.attribute("FileName");
        uuid = xml.element().text();
      }
    }
    return previous != null && previous.fileName().equals(fileName) && previous.uuid().equals(uuid)
        ? new OmeImage.TiffData(
            first, Math.max(ifd, 0), count, previous.fileName(), previous.uuid())
        : new OmeImage.TiffData(first, Math.max(ifd, 0), count, fileName, uuid);
  }

  private OmePlate plate() {
    OmePlate plate =
        new OmePlate(
            xml.attribute("Name"),
            (long) real("Rows"),
            (long) real("Columns"),
            xml.attribute("RowNamingConvention").equals("number"),
            !xml.attribute("ColumnNamingConvention").equals("letter"),
            new ArrayList<>(),
            new ArrayList<>());
    Map<String, String> imageOfSample = new HashMap<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("Well")) {
        plate.wells().add(well(imageOfSample));
      } else if (xml.name().equals("PlateAcquisition")) {
        XmlElement round = xml.element();
        List<String> imageIds =
            round.all("WellSampleRef").stream()
                .map(sample -> imageOfSample.getOrDefault(sample.attribute("ID").strip(), ""))
                .toList();
        plate
            .acquisitions()
            .add(
                new OmePlate.OmeAcquisition(
                    round.attribute("Name"),
                    round.attribute("StartTime"),
                    round.attribute("EndTime"),
                    imageIds));
      }
    }
    return plate;
  }

  private OmePlate.OmeWell well(Map<String, String> imageOfSample) {
    long row = (long) real("Row");
    long column = (long) real("Column");
    List<String> imageIds = new ArrayList<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      String sample = xml.attribute("ID");
      while (xml.nextChildOf(depth + 1)) {
        if (xml.name().equals("ImageRef")) {
          imageIds.add(xml.attribute("ID"));
          imageOfSample.put(sample, imageIds.getLast());
        }
      }
    }
    return new OmePlate.OmeWell(row, column, imageIds);
  }
}
