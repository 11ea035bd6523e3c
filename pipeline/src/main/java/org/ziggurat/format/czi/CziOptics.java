package org.ziggurat.format.czi;

import static org.ziggurat.format.czi.CziXml.at;
import static org.ziggurat.format.czi.CziXml.number;
import static org.ziggurat.format.czi.CziXml.ofPair;
import static org.ziggurat.format.czi.CziXml.text;

import java.util.List;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.util.xml.XmlElement;

/** Reads optics. ZEN uses OME's words and, but for exposures in nanoseconds, its units. */
final class CziOptics {
  private CziOptics() {}

  static Optics ofImage(CziXml xml) {
    XmlElement microscope = at(xml.instrument, "Microscopes/Microscope");
    XmlElement settings = xml.image.child("ObjectiveSettings");
    List<XmlElement> objectives = xml.instrument.child("Objectives").all("Objective");
    XmlElement objective =
        objectives.size() == 1
            ? objectives.getFirst()
            : CziXml.referredTo(settings.child("ObjectiveRef"), objectives);
    return Optics.NONE
        .with(Term.MICROSCOPE_MODEL, text(microscope, "System"))
        .with(Term.MICROSCOPE_MODEL, microscope.attribute("Name"))
        .with(Term.MICROSCOPE_TYPE, text(microscope, "Type"))
        .with(Term.OBJECTIVE_MODEL, objective.attribute("Name"))
        .with(Term.OBJECTIVE_MODEL, text(objective, "Manufacturer/Model"))
        .with(Term.IMMERSION, text(objective, "Immersion"))
        .with(Term.CORRECTION, text(objective, "Correction"))
        .with(Quantity.NUMERICAL_APERTURE, number(objective, "LensNA"))
        .with(Quantity.MAGNIFICATION, number(objective, "NominalMagnification"))
        .with(Quantity.WORKING_DISTANCE, number(objective, "WorkingDistance"))
        .with(Term.MEDIUM, text(settings, "Medium"))
        .with(Quantity.REFRACTIVE_INDEX, number(settings, "RefractiveIndex"));
  }

  static Optics ofChannel(CziXml xml, XmlElement channel) {
    XmlElement settings = channel.child("DetectorSettings");
    XmlElement detector =
        CziXml.referredTo(
            settings.child("Detector"), xml.instrument.child("Detectors").all("Detector"));
    List<XmlElement> lights = channel.child("LightSourcesSettings").all("LightSourceSettings");
    XmlElement light = lights.size() == 1 ? lights.getFirst() : XmlElement.ABSENT;
    String excitation = text(channel, "IlluminationWavelength/Ranges");
    String emission = text(channel, "DetectionWavelength/Ranges");
    return Optics.NONE
        .with(Term.FLUOROPHORE, text(channel, "Fluor"))
        .with(Term.ILLUMINATION, text(channel, "IlluminationType"))
        .with(Term.ACQUISITION_MODE, text(channel, "AcquisitionMode"))
        .with(Term.CONTRAST_METHOD, text(channel, "ContrastMethod"))
        .with(Quantity.EXCITATION_WAVELENGTH, number(channel, "ExcitationWavelength"))
        .with(Quantity.EMISSION_WAVELENGTH, number(channel, "EmissionWavelength"))
        .with(Quantity.EXCITATION_CUT_IN, ofPair(excitation, "-", 0))
        .with(Quantity.EXCITATION_CUT_OUT, ofPair(excitation, "-", 1))
        .with(Quantity.EMISSION_CUT_IN, ofPair(emission, "-", 0))
        .with(Quantity.EMISSION_CUT_OUT, ofPair(emission, "-", 1))
        .with(Quantity.EXPOSURE, number(channel, "ExposureTime") / 1e9)
        .with(Quantity.PINHOLE_SIZE, number(channel, "PinholeSize"))
        .with(Quantity.LIGHT_WAVELENGTH, number(light, "Wavelength"))
        .with(Quantity.LIGHT_ATTENUATION, number(light, "Attenuation"))
        .with(Term.DETECTOR_MODEL, text(detector, "Manufacturer/Model"))
        .with(Term.DETECTOR_TYPE, text(detector, "Type"))
        .with(Term.BINNING, text(settings, "Binning").replace(',', 'x'))
        .with(Quantity.DETECTOR_GAIN, number(settings, "Gain"))
        .with(Quantity.DETECTOR_OFFSET, number(settings, "Offset"))
        .with(Quantity.DETECTOR_VOLTAGE, number(settings, "Voltage"))
        .with(Quantity.DETECTOR_ZOOM, number(channel, "LaserScanInfo/ZoomX"));
  }
}
