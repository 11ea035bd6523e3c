package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.List;
import java.util.MissingResourceException;
import java.util.Optional;
import java.util.OptionalInt;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.xml.XmlCursor;

/** Parses OME-XML. */
public final class OmeXml {
  /** The default of the schemas before 2012, which is no colour that anyone chose. */
  private static final int OLD_DEFAULT_COLOUR = Integer.MIN_VALUE;

  private final XmlCursor xml;

  private OmeXml(XmlCursor xml) {
    this.xml = xml;
  }

  /** Whether a text that starts like this is OME-XML. */
  public static boolean isOme(String head) {
    return rootOffset(head) >= 0;
  }

  /** The UUID of the file whose document starts like this; empty if it has none. */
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
    try {
      return new OmeXml(new XmlCursor(clean(text))).document();
    } catch (XMLStreamException | MissingResourceException e) {
      // The JDK's parser lacks the message for some of its errors, and fails looking it up.
      String what = text.contains("<!DOCTYPE") ? "has a DTD, which is not allowed" : "is malformed";
      throw ZigguratException.damaged(file, "its OME-XML " + what, e);
    }
  }

  /** Drops a byte-order mark, and the control characters that vendors' metadata brings along. */
  private static String clean(String text) {
    String cleaned = text.substring(Math.max(0, text.indexOf('<')));
    for (char control = 1; control < ' '; control++) {
      if (control != '\t' && control != '\n' && control != '\r') {
        cleaned = cleaned.replace(control, ' ');
      }
    }
    return cleaned;
  }

  private OmeDocument document() throws XMLStreamException {
    xml.nextChildOf(0);
    String uuid = xml.text("UUID");
    Optional<String> metadataFile = Optional.empty();
    List<OmeImage> images = new ArrayList<>();
    List<OmePlate> plates = new ArrayList<>();
    while (xml.nextChildOf(1)) {
      switch (xml.name()) {
        case "BinaryOnly" -> metadataFile = Optional.of(xml.text("MetadataFile"));
        case "Image" -> image(images);
        case "Plate" -> plates.add(plate());
        default -> {}
      }
    }
    return new OmeDocument(uuid, metadataFile, images, plates);
  }

  /** Old schemas allow an image several {@code Pixels}, and keep its channels beside them. */
  private void image(List<OmeImage> images) throws XMLStreamException {
    String id = xml.text("ID");
    String name = xml.text("Name");
    List<OmeImage.OmeChannel> channels = new ArrayList<>();
    double[] stage = {Double.NaN, Double.NaN, Double.NaN};
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      switch (xml.name()) {
        case "LogicalChannel", "ChannelInfo" -> channels.add(channel());
        case "StageLabel" -> position("", stage);
        case "Pixels" -> images.add(pixels(id, name, channels, stage));
        default -> {}
      }
    }
  }

  private OmeImage pixels(
      String id, String name, List<OmeImage.OmeChannel> oldChannels, double[] origin)
      throws XMLStreamException {
    Coords size = coords("Size", xml.count("SizeY", 0), xml.count("SizeX", 0));
    String letters = xml.text("DimensionOrder");
    List<Axis> order = OmeImage.parseOrder(letters.isEmpty() ? "XYZCT" : letters);
    if (order == null) {
      throw xml.error("DimensionOrder is " + letters);
    }
    String type = xml.text("Type").isEmpty() ? xml.text("PixelType") : xml.text("Type");
    double interval = seconds("TimeIncrement");
    double[] steps = {length("PhysicalSizeZ"), length("PhysicalSizeY"), length("PhysicalSizeX")};
    List<OmeImage.OmeChannel> channels = new ArrayList<>();
    List<OmeImage.TiffData> tiffData = new ArrayList<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      switch (xml.name()) {
        case "Channel" -> channels.add(channel());
        case "TiffData" -> tiffData.add(tiffData(tiffData.isEmpty() ? null : tiffData.getLast()));
        case "Plane" -> {
          if (xml.real("TheT") == 0 && xml.real("TheC") == 0 && xml.real("TheZ") == 0) {
            position("Position", origin);
          }
        }
        default -> {}
      }
    }
    Calibration calibration = Calibration.NONE.with(Axis.T, Spacing.of(interval));
    for (int i = 0; i < steps.length; i++) {
      Spacing spacing = Spacing.of(steps[i]);
      boolean placed = spacing.physical() && Double.isFinite(origin[i]);
      calibration =
          calibration.with(Axis.SPATIAL.get(i), placed ? spacing.withOrigin(origin[i]) : spacing);
    }
    return new OmeImage(
        id,
        name,
        size,
        order,
        type,
        calibration,
        channels.isEmpty() ? oldChannels : channels,
        tiffData);
  }

  /** Sets z, y and x where they are given with a unit; without one, a position is no length. */
  private void position(String prefix, double[] zyx) {
    for (int i = 0; i < zyx.length; i++) {
      String attribute = prefix.concat("ZYX".substring(i, i + 1));
      String unit = xml.text(attribute.concat("Unit"));
      double value = unit.isEmpty() ? Double.NaN : Units.micrometres(xml.real(attribute), unit);
      zyx[i] = Double.isNaN(value) ? zyx[i] : value;
    }
  }

  private double length(String attribute) {
    String unit = xml.text(attribute.concat("Unit"));
    double value = Math.abs(xml.real(attribute));
    return unit.isEmpty() || unit.equals("µm") ? value : Units.micrometres(value, unit);
  }

  private double seconds(String attribute) {
    String unit = xml.text(attribute.concat("Unit"));
    return unit.isEmpty() ? xml.real(attribute) : Units.seconds(xml.real(attribute), unit);
  }

  private Coords coords(String prefix, long y, long x) throws XMLStreamException {
    long t = xml.count(prefix.concat("T"), 0);
    return new Coords(t, xml.count(prefix.concat("C"), 0), xml.count(prefix.concat("Z"), 0), y, x);
  }

  private OmeImage.OmeChannel channel() {
    String name = xml.text("Name").isEmpty() ? xml.text("Fluor") : xml.text("Name");
    int rgba = (int) (long) xml.real("Color");
    boolean chosen = rgba != OLD_DEFAULT_COLOUR && rgba >>> 8 != 0;
    return new OmeImage.OmeChannel(name, chosen ? OptionalInt.of(rgba >>> 8) : OptionalInt.empty());
  }

  /** Shares the previous run's strings where it can, since there may be one run for each plane. */
  private OmeImage.TiffData tiffData(OmeImage.@Nullable TiffData previous)
      throws XMLStreamException {
    Coords first = coords("First", 0, 0);
    long ifd = xml.count("IFD", -1);
    long count = xml.count("PlaneCount", xml.count("NumPlanes", ifd < 0 ? -1 : 1));
    String fileName = "";
    String uuid = "";
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("UUID")) {
        fileName = xml.text("FileName");
        uuid = xml.content();
      }
    }
    return previous != null && previous.fileName().equals(fileName) && previous.uuid().equals(uuid)
        ? new OmeImage.TiffData(
            first, Math.max(ifd, 0), count, previous.fileName(), previous.uuid())
        : new OmeImage.TiffData(first, Math.max(ifd, 0), count, fileName, uuid);
  }

  private OmePlate plate() throws XMLStreamException {
    OmePlate plate =
        new OmePlate(
            xml.text("Name"),
            (long) xml.real("Rows"),
            (long) xml.real("Columns"),
            xml.text("RowNamingConvention").equals("number"),
            !xml.text("ColumnNamingConvention").equals("letter"),
            new ArrayList<>());
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("Well")) {
        plate.wells().add(well());
      }
    }
    return plate;
  }

  private OmePlate.OmeWell well() throws XMLStreamException {
    long row = (long) xml.real("Row");
    long column = (long) xml.real("Column");
    List<String> imageIds = new ArrayList<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      while (xml.nextChildOf(depth + 1)) {
        if (xml.name().equals("ImageRef")) {
          imageIds.add(xml.text("ID"));
        }
      }
    }
    return new OmePlate.OmeWell(row, column, imageIds);
  }
}
