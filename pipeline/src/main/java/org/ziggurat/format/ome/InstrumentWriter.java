package org.ziggurat.format.ome;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Optics;
import org.ziggurat.util.xml.XmlWriter;

/**
 * Writes optics as OME-XML has them: the parts in an {@code Instrument}, and their settings in the
 * images and channels that refer to them. Images with the same parts share an instrument.
 */
final class InstrumentWriter {
  /** The attributes of an instrument's parts. The lists hold each distinct part once. */
  private record Parts(
      List<Object> microscope,
      List<Object> objective,
      boolean hasObjective,
      boolean hasLightSource,
      List<List<Object>> detectors,
      List<List<Object>> filters) {}

  private final XmlWriter xml;
  private final Map<Parts, Integer> numbers = new HashMap<>();
  private final IdentityHashMap<ImageInfo, Parts> partsOf = new IdentityHashMap<>();

  /** Writes the instruments of some images. */
  InstrumentWriter(XmlWriter xml, List<ImageInfo> images) {
    this.xml = xml;
    for (ImageInfo image : images) {
      if (MetadataPart.OPTICS.isIn(image)) {
        Parts parts = parts(image);
        partsOf.put(image, parts);
        if (numbers.putIfAbsent(parts, numbers.size()) == null) {
          write(parts, numbers.size() - 1);
        }
      }
    }
  }

  private static Parts parts(ImageInfo image) {
    Optics optics = image.metadata().optics();
    List<Optics> channels = image.channels().stream().map(Channel::optics).distinct().toList();
    return new Parts(
        OpticsElement.MICROSCOPE.attributes(optics),
        OpticsElement.OBJECTIVE.attributes(optics),
        hasAny(optics, OpticsElement.OBJECTIVE, OpticsElement.OBJECTIVE_SETTINGS),
        channels.stream().anyMatch(each -> hasAny(each, OpticsElement.LIGHT_SOURCE_SETTINGS)),
        channels.stream()
            .filter(each -> hasAny(each, OpticsElement.DETECTOR, OpticsElement.DETECTOR_SETTINGS))
            .map(OpticsElement.DETECTOR::attributes)
            .distinct()
            .toList(),
        channels.stream()
            .flatMap(
                each ->
                    Stream.of(
                        OpticsElement.EXCITATION_RANGE.attributes(each),
                        OpticsElement.EMISSION_RANGE.attributes(each)))
            .filter(range -> !range.isEmpty())
            .distinct()
            .toList());
  }

  private void write(Parts parts, int number) {
    xml.open("Instrument", "ID", "Instrument:" + number);
    if (!parts.microscope.isEmpty()) {
      xml.empty("Microscope", parts.microscope.toArray());
    }
    if (parts.hasLightSource) {
      xml.empty("GenericExcitationSource", "ID", "LightSource:" + number + ":0");
    }
    for (int at = 0; at < parts.detectors.size(); at++) {
      empty("Detector", "Detector:" + number + ":" + at, parts.detectors.get(at));
    }
    if (parts.hasObjective) {
      empty("Objective", "Objective:" + number + ":0", parts.objective);
    }
    for (int at = 0; at < parts.filters.size(); at++) {
      xml.open("Filter", "ID", "Filter:" + number + ":" + at);
      xml.empty("TransmittanceRange", parts.filters.get(at).toArray()).close();
    }
    xml.close();
  }

  /** Writes the children of an {@code Image} that come before its {@code Pixels}. */
  void writeSettings(ImageInfo image) {
    Parts parts = partsOf.get(image);
    if (parts == null) {
      return;
    }
    Optics optics = image.metadata().optics();
    xml.empty("InstrumentRef", "ID", "Instrument:" + numbers.get(parts));
    if (parts.hasObjective) {
      empty(
          "ObjectiveSettings",
          "Objective:" + numbers.get(parts) + ":0",
          OpticsElement.OBJECTIVE_SETTINGS.attributes(optics));
    }
    if (hasAny(optics, OpticsElement.IMAGING_ENVIRONMENT)) {
      xml.empty(
          "ImagingEnvironment", OpticsElement.IMAGING_ENVIRONMENT.attributes(optics).toArray());
    }
  }

  /** Writes a {@code Channel} of an image, with these attributes and those of its optics. */
  void writeChannel(ImageInfo image, Optics optics, Object... attributes) {
    Parts parts = partsOf.get(image);
    if (parts == null || optics.isEmpty()) {
      xml.empty("Channel", attributes);
      return;
    }
    String number = ":" + numbers.get(parts) + ":";
    xml.open(
        "Channel",
        Stream.concat(Stream.of(attributes), OpticsElement.CHANNEL.attributes(optics).stream())
            .toArray());
    if (hasAny(optics, OpticsElement.LIGHT_SOURCE_SETTINGS)) {
      empty(
          "LightSourceSettings",
          "LightSource" + number + 0,
          OpticsElement.LIGHT_SOURCE_SETTINGS.attributes(optics));
    }
    if (hasAny(optics, OpticsElement.DETECTOR, OpticsElement.DETECTOR_SETTINGS)) {
      int detector = parts.detectors.indexOf(OpticsElement.DETECTOR.attributes(optics));
      empty(
          "DetectorSettings",
          "Detector" + number + detector,
          OpticsElement.DETECTOR_SETTINGS.attributes(optics));
    }
    int excitation = parts.filters.indexOf(OpticsElement.EXCITATION_RANGE.attributes(optics));
    int emission = parts.filters.indexOf(OpticsElement.EMISSION_RANGE.attributes(optics));
    if (excitation >= 0 || emission >= 0) {
      xml.open("LightPath");
      if (excitation >= 0) {
        xml.empty("ExcitationFilterRef", "ID", "Filter" + number + excitation);
      }
      if (emission >= 0) {
        xml.empty("EmissionFilterRef", "ID", "Filter" + number + emission);
      }
      xml.close();
    }
    xml.close();
  }

  private void empty(String element, String id, List<Object> attributes) {
    xml.empty(element, Stream.concat(Stream.of("ID", id), attributes.stream()).toArray());
  }

  private static boolean hasAny(Optics optics, OpticsElement... elements) {
    return Stream.of(elements).anyMatch(element -> !element.attributes(optics).isEmpty());
  }
}
