package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ziggurat.image.Optics;
import org.ziggurat.util.xml.XmlElement;

/** Follows the references of images and channels to the parts of a document's instruments. */
final class InstrumentReader {
  /** Instruments and their parts, by their ids. */
  private final Map<String, XmlElement> parts = new HashMap<>();

  /** A plate's images mostly have the same optics, which are then kept once. */
  private final Map<Optics, Optics> known = new HashMap<>();

  private final List<XmlElement> instruments = new ArrayList<>();

  void add(XmlElement instrument) {
    instruments.add(instrument);
    parts.put(instrument.attribute("ID"), instrument);
    instrument.children().forEach(part -> parts.put(part.attribute("ID"), part));
    parts.remove("");
  }

  /** The optics of an {@code Image}, given without its {@code Pixels}. */
  Optics ofImage(XmlElement image) {
    XmlElement instrument = find(image.child("InstrumentRef"));
    if (instrument.name().isEmpty() && instruments.size() == 1) {
      instrument = instruments.getFirst();
    }
    XmlElement settings = image.child("ObjectiveSettings");
    XmlElement objective = find(settings.name().isEmpty() ? image.child("ObjectiveRef") : settings);
    // With no reference, an instrument's only objective is the one that was used.
    if (objective.name().isEmpty() && instrument.all("Objective").size() == 1) {
      objective = instrument.child("Objective");
    }
    return shared(
        read(OpticsElement.MICROSCOPE, instrument.child("Microscope"))
            .or(read(OpticsElement.OBJECTIVE, objective))
            .or(read(OpticsElement.OBJECTIVE_SETTINGS, settings))
            .or(read(OpticsElement.IMAGING_ENVIRONMENT, image.child("ImagingEnvironment"))));
  }

  Optics ofChannel(XmlElement channel) {
    XmlElement light = channel.child("LightSourceSettings");
    XmlElement detector = channel.child("DetectorSettings");
    return shared(
        read(OpticsElement.CHANNEL, channel)
            .or(read(OpticsElement.LIGHT_SOURCE_SETTINGS, light))
            .or(read(OpticsElement.LIGHT_SOURCE_SETTINGS, find(light)))
            .or(read(OpticsElement.DETECTOR_SETTINGS, detector))
            .or(read(OpticsElement.DETECTOR_SETTINGS, find(detector)))
            .or(read(OpticsElement.DETECTOR, find(detector)))
            .or(range(OpticsElement.EXCITATION_RANGE, channel, "ExcitationFilterRef"))
            .or(range(OpticsElement.EMISSION_RANGE, channel, "EmissionFilterRef")));
  }

  private Optics range(OpticsElement range, XmlElement channel, String reference) {
    return Stream.of(channel.child("LightPath"), find(channel.child("FilterSetRef")))
        .flatMap(holder -> holder.all(reference).stream())
        .map(filter -> read(range, find(filter).child("TransmittanceRange")))
        .filter(optics -> !optics.isEmpty())
        .findFirst()
        .orElse(Optics.NONE);
  }

  private XmlElement find(XmlElement reference) {
    return parts.getOrDefault(reference.attribute("ID"), XmlElement.ABSENT);
  }

  /** Schemas before 2010 give an objective's values as children, and not as attributes. */
  private static Optics read(OpticsElement kind, XmlElement element) {
    return element.name().isEmpty()
        ? Optics.NONE
        : kind.read(name -> element.attribute(name).strip() + element.child(name).text());
  }

  private Optics shared(Optics optics) {
    return optics.isEmpty() ? Optics.NONE : known.computeIfAbsent(optics, _ -> optics);
  }
}
