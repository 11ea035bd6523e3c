package org.ziggurat.format.czi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Axis;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** The parts of a document's XML that describe its images. Anything in it may be absent. */
final class CziXml {
  static final CziXml NONE = new CziXml(XmlElement.ABSENT, "");

  /** The rest, which is most of the XML, is the experiment's plan and the hardware's state. */
  private static final Set<String> WANTED = Set.of("Information", "Scaling", "DisplaySetting");

  final XmlElement image;
  final XmlElement instrument;
  final List<XmlElement> channels;
  final List<XmlElement> displays;

  /** The size of the sample holder in wells, or NaN. */
  final double holderRows;

  final double holderColumns;

  private final Map<Axis, Double> micrometres = new HashMap<>();
  private final Map<String, XmlElement> scenes = new HashMap<>();

  private CziXml(XmlElement metadata, String text) {
    image = at(metadata, "Information/Image");
    instrument = at(metadata, "Information/Instrument");
    channels = at(image, "Dimensions/Channels").all("Channel");
    displays = at(metadata, "DisplaySetting/Channels").all("Channel");
    for (XmlElement distance : at(metadata, "Scaling/Items").all("Distance")) {
      for (Axis axis : Axis.SPATIAL) {
        if (distance.attribute("Id").equals(axis.name())) {
          micrometres.put(axis, number(distance, "Value") * 1e6);
        }
      }
    }
    for (XmlElement scene : at(image, "Dimensions/S/Scenes").all("Scene")) {
      scenes.putIfAbsent(scene.attribute("Index"), scene);
    }
    holderRows = MetadataText.number(MetadataText.between(text, "<ShapeRows>", "<"));
    holderColumns = MetadataText.number(MetadataText.between(text, "<ShapeColumns>", "<"));
  }

  static CziXml parse(String text, Object file) {
    if (text.isBlank()) {
      return NONE;
    }
    XmlElement root =
        XmlReader.of(text, file).element(xml -> xml.depth() != 3 || WANTED.contains(xml.name()));
    return new CziXml(root.child("Metadata"), text);
  }

  /** The size of the file's pixels; NaN or 0 if it is not stated. */
  double micrometres(Axis axis) {
    return micrometres.getOrDefault(axis, Double.NaN);
  }

  XmlElement scene(SubBlock.Scene scene) {
    return scenes.getOrDefault(Integer.toString(Math.max(0, scene.index())), XmlElement.ABSENT);
  }

  static XmlElement at(XmlElement parent, String path) {
    XmlElement element = parent;
    for (String name : path.split("/", -1)) {
      element = element.child(name);
    }
    return element;
  }

  static String text(XmlElement parent, String path) {
    return at(parent, path).text();
  }

  static double number(XmlElement parent, String path) {
    return MetadataText.number(text(parent, path));
  }

  /**
   * One of two numbers such as {@code 499-643} or {@code 49500,35500}; NaN if there are not two.
   */
  static double ofPair(String text, String separator, int index) {
    String[] parts = text.split(separator, -1);
    return parts.length == 2 ? MetadataText.number(parts[index].strip()) : Double.NaN;
  }

  /** The element among some whose {@code Id} is that of a reference. */
  static XmlElement referredTo(XmlElement reference, List<XmlElement> candidates) {
    String id = reference.attribute("Id");
    return candidates.stream()
        .filter(candidate -> !id.isEmpty() && candidate.attribute("Id").equals(id))
        .findFirst()
        .orElse(XmlElement.ABSENT);
  }
}
