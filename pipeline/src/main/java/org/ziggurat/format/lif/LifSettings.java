package org.ziggurat.format.lif;

import static org.ziggurat.format.lif.LifElement.below;
import static org.ziggurat.format.lif.LifElement.isSet;
import static org.ziggurat.format.lif.LifElement.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.util.xml.XmlElement;

/**
 * The microscope's settings for an image.
 *
 * @param hardware LAS X's attachment of them, or LAS AF's list of records
 * @param main the definition of the whole acquisition, which holds the objective
 */
record LifSettings(XmlElement hardware, XmlElement main) {
  private static final String CONFOCAL = "ATLConfocalSettingDefinition";
  private static final String CAMERA = "ATLCameraSettingDefinition";
  private static final Pattern MAGNIFICATION = Pattern.compile("\\b(\\d{1,3}(\\.\\d{1,2})?)x");

  /** What the settings say of one channel. */
  record Detection(String name, Optics optics) {}

  static LifSettings of(LifElement element) {
    XmlElement current = element.attachment("HardwareSetting");
    XmlElement hardware =
        current.name().isEmpty() ? element.attachment("HardwareSettingList") : current;
    return new LifSettings(
        hardware,
        Stream.of(
                hardware.all(CONFOCAL),
                hardware.all(CAMERA),
                below(hardware, CONFOCAL),
                below(hardware, CAMERA))
            .flatMap(List::stream)
            .findFirst()
            .orElse(XmlElement.ABSENT));
  }

  Optics ofImage() {
    String objective =
        either(
            main.attribute("ObjectiveName"),
            record("FilterSettingRecord", "Attribute", "Objective"));
    Matcher named = MAGNIFICATION.matcher(objective);
    String model =
        either(
            hardware.attribute("SystemTypeName"),
            record("ScannerSettingRecord", "Identifier", "SystemType"));
    String inverse = main.attribute("IsInverseMicroscopeModel");
    return Optics.NONE
        .with(Term.MICROSCOPE_MODEL, model)
        .with(
            Term.MICROSCOPE_TYPE,
            inverse.isEmpty() ? "" : inverse.equals("1") ? "Inverted" : "Upright")
        .with(Term.OBJECTIVE_MODEL, objective.replaceAll(" {2,}", " "))
        .with(Term.IMMERSION, immersion(main.attribute("Immersion")))
        .with(
            Quantity.MAGNIFICATION,
            MetadataText.number(
                either(main.attribute("Magnification"), named.find() ? named.group(1) : "")))
        .with(
            Quantity.NUMERICAL_APERTURE,
            MetadataText.number(
                either(
                    main.attribute("NumericalAperture"),
                    record("FilterSettingRecord", "Attribute", "NumericalAperture"))))
        .with(Quantity.REFRACTIVE_INDEX, number(main, "RefractionIndex"));
  }

  private static String immersion(String word) {
    return switch (word.strip().toUpperCase(Locale.ROOT)) {
      case "DRY" -> "Air";
      case "OIL" -> "Oil";
      case "WATER" -> "Water";
      case "GLYC" -> "Glycerol";
      case "IMM" -> "Multi";
      default -> "";
    };
  }

  /** One for each detector that was on, or each of a camera's exposures, in the order of use. */
  List<Detection> detections() {
    List<Detection> detections = new ArrayList<>();
    for (XmlElement exposure : below(main, "WideFieldChannelInfo")) {
      Optics optics =
          Optics.NONE
              .with(Term.ACQUISITION_MODE, "WideField")
              .with(Quantity.EXPOSURE, number(exposure, "ExposureTime"))
              .with(Quantity.EMISSION_WAVELENGTH, number(exposure, "EmissionWavelength"));
      detections.add(new Detection(exposure.attribute("UserDefName").strip(), optics));
    }
    List<XmlElement> steps =
        below(hardware, "LDM_Block_Sequential_List").stream()
            .flatMap(list -> list.all(CONFOCAL).stream())
            .toList();
    for (XmlElement step : steps.isEmpty() ? List.of(main) : steps) {
      for (XmlElement detector : step.child("DetectorList").all("Detector")) {
        if (isSet(detector, "IsActive")) {
          detections.add(detection(step, detector));
        }
      }
    }
    return detections;
  }

  private Detection detection(XmlElement step, XmlElement detector) {
    XmlElement band =
        step.child("Spectro").all("MultiBand").stream()
            .filter(each -> each.attribute("Channel").equals(detector.attribute("Channel")))
            .findFirst()
            .orElse(XmlElement.ABSENT);
    String dye = dye(band.attribute("DyeName"));
    Optics optics =
        Optics.NONE
            .with(Term.ACQUISITION_MODE, "LaserScanningConfocalMicroscopy")
            .with(Term.FLUOROPHORE, dye)
            .with(Term.DETECTOR_MODEL, detector.attribute("Name"))
            .with(Quantity.DETECTOR_GAIN, number(detector, "Gain"))
            .with(Quantity.DETECTOR_OFFSET, number(detector, "Offset"))
            .with(Quantity.DETECTOR_ZOOM, number(main, "Zoom"))
            .with(
                Quantity.PINHOLE_SIZE,
                1e6
                    * MetadataText.number(
                        either(step.attribute("Pinhole"), main.attribute("Pinhole"))))
            .with(Quantity.EMISSION_CUT_IN, number(band, "LeftWorld"))
            .with(Quantity.EMISSION_CUT_OUT, number(band, "RightWorld"));
    return new Detection(dye, optics);
  }

  /** Without the name of the list that it was chosen from. */
  static String dye(String stated) {
    String name = stated.strip().replaceFirst("^Leica/", "");
    return name.equals("None") ? "" : name;
  }

  private String record(String kind, String key, String wanted) {
    return below(hardware, kind).stream()
        .filter(record -> record.attribute(key).equals(wanted))
        .map(record -> record.attribute("Variant"))
        .findFirst()
        .orElse("");
  }

  private static String either(String first, String second) {
    return first.isBlank() ? second : first;
  }
}
