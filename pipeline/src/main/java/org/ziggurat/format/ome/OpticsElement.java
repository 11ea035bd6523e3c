package org.ziggurat.format.ome;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;

/** The elements of OME-XML that hold {@link Optics}, each with the attributes that are kept. */
public enum OpticsElement {
  MICROSCOPE(
      text("Manufacturer", Term.MICROSCOPE_MANUFACTURER),
      text("Model", Term.MICROSCOPE_MODEL),
      choice("Type", Term.MICROSCOPE_TYPE, "Upright Inverted Dissection Electrophysiology")),
  OBJECTIVE(
      text("Manufacturer", Term.OBJECTIVE_MANUFACTURER),
      text("Model", Term.OBJECTIVE_MODEL),
      choice(
          "Correction",
          Term.CORRECTION,
          "UV PlanApo PlanFluor SuperFluor VioletCorrected Achro Achromat Fluor Fl Fluar Neofluar"
              + " Fluotar Apo PlanNeofluar"),
      choice("Immersion", Term.IMMERSION, "Oil Water WaterDipping Air Multi Glycerol"),
      number("LensNA", Quantity.NUMERICAL_APERTURE),
      number("NominalMagnification", Quantity.MAGNIFICATION),
      number("CalibratedMagnification", Quantity.CALIBRATED_MAGNIFICATION),
      number("WorkingDistance", Quantity.WORKING_DISTANCE)),
  OBJECTIVE_SETTINGS(
      number("CorrectionCollar", Quantity.CORRECTION_COLLAR),
      choice("Medium", Term.MEDIUM, "Air Oil Water Glycerol"),
      number("RefractiveIndex", Quantity.REFRACTIVE_INDEX)),
  IMAGING_ENVIRONMENT(number("Temperature", Quantity.TEMPERATURE)),
  CHANNEL(
      choice(
          "IlluminationType", Term.ILLUMINATION, "Transmitted Epifluorescence Oblique NonLinear"),
      number("PinholeSize", Quantity.PINHOLE_SIZE),
      choice(
          "AcquisitionMode",
          Term.ACQUISITION_MODE,
          "WideField LaserScanningConfocalMicroscopy SpinningDiskConfocal SlitScanConfocal"
              + " MultiPhotonMicroscopy StructuredIllumination SingleMoleculeImaging"
              + " TotalInternalReflection FluorescenceLifetime SpectralImaging"
              + " FluorescenceCorrelationSpectroscopy NearFieldScanningOpticalMicroscopy"
              + " SecondHarmonicGenerationImaging PALM STORM STED TIRF FSM LCM BrightField"
              + " SweptFieldConfocal SPIM"),
      choice(
          "ContrastMethod",
          Term.CONTRAST_METHOD,
          "Brightfield Phase DIC HoffmanModulation ObliqueIllumination PolarizedLight Darkfield"
              + " Fluorescence"),
      number("ExcitationWavelength", Quantity.EXCITATION_WAVELENGTH),
      number("EmissionWavelength", Quantity.EMISSION_WAVELENGTH),
      text("Fluor", Term.FLUOROPHORE)),
  /** Read from a {@code Laser} too, whose wavelength its settings may leave out. */
  LIGHT_SOURCE_SETTINGS(
      number("Attenuation", Quantity.LIGHT_ATTENUATION),
      number("Wavelength", Quantity.LIGHT_WAVELENGTH)),
  DETECTOR(
      text("Manufacturer", Term.DETECTOR_MANUFACTURER),
      text("Model", Term.DETECTOR_MODEL),
      choice(
          "Type",
          Term.DETECTOR_TYPE,
          "CCD IntensifiedCCD AnalogVideo PMT Photodiode Spectroscopy LifetimeImaging"
              + " CorrelationSpectroscopy FTIR EMCCD APD CMOS EBCCD")),
  /** Read from a {@code Detector} too, which may state what its settings leave out. */
  DETECTOR_SETTINGS(
      number("Offset", Quantity.DETECTOR_OFFSET),
      number("Gain", Quantity.DETECTOR_GAIN),
      number("Voltage", Quantity.DETECTOR_VOLTAGE),
      number("Zoom", Quantity.DETECTOR_ZOOM),
      choice("Binning", Term.BINNING, "1x1 2x2 4x4 8x8")),
  /** The {@code TransmittanceRange} of an excitation filter. */
  EXCITATION_RANGE(
      number("CutIn", Quantity.EXCITATION_CUT_IN), number("CutOut", Quantity.EXCITATION_CUT_OUT)),
  EMISSION_RANGE(
      number("CutIn", Quantity.EMISSION_CUT_IN), number("CutOut", Quantity.EMISSION_CUT_OUT));

  private sealed interface Field {}

  private record NumberField(String attribute, Quantity quantity) implements Field {}

  /** Any text goes where there are no choices. The schema ends each list with "Other". */
  private record TextField(String attribute, Term term, List<String> choices) implements Field {
    String spell(String value) {
      return choices.isEmpty()
          ? value
          : choices.stream().filter(value::equalsIgnoreCase).findFirst().orElse("Other");
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
  private final List<Field> fields;

  OpticsElement(Field... fields) {
    this.fields = List.of(fields);
  }

  private static Field number(String attribute, Quantity quantity) {
    return new NumberField(attribute, quantity);
  }

  private static Field text(String attribute, Term term) {
    return new TextField(attribute, term, List.of());
  }

  private static Field choice(String attribute, Term term, String choices) {
    return new TextField(attribute, term, List.of(choices.split(" ")));
  }

  /**
   * What such an element says.
   *
   * @param attributes gives an attribute's value by its name, and empty text if it is absent
   */
  public Optics read(UnaryOperator<String> attributes) {
    Optics optics = Optics.NONE;
    for (Field field : fields) {
      optics =
          switch (field) {
            case TextField text -> optics.with(text.term, attributes.apply(text.attribute));
            case NumberField number -> optics.with(number.quantity, read(number, attributes));
          };
    }
    return optics;
  }

  /** The quantities' units are the schema's defaults. */
  private static double read(NumberField field, UnaryOperator<String> attributes) {
    double value = MetadataText.number(attributes.apply(field.attribute));
    String wanted = field.quantity.unit();
    if (Double.isNaN(value) || wanted.isEmpty()) {
      return value;
    }
    String unit = attributes.apply(field.attribute + "Unit");
    if (unit.isEmpty() || unit.equals(wanted)) {
      return value;
    }
    double converted =
        switch (unit) {
          case "K" -> value - 273.15;
          case "°F" -> (value - 32) / 1.8;
          case "mV" -> value / 1e3;
          case "kV" -> value * 1e3;
          default -> Units.micrometres(value, unit) / Units.micrometres(1, wanted);
        };
    // Rounded, so that 0.488 µm is 488 nm and not 487.99999999999994.
    return Double.isFinite(converted)
        ? BigDecimal.valueOf(converted).round(new MathContext(12)).doubleValue()
        : Double.NaN;
  }

  /** The names and values, in turn, of the attributes for which there are facts. */
  List<Object> attributes(Optics optics) {
    List<Object> attributes = new ArrayList<>();
    for (Field field : optics.isEmpty() ? List.<Field>of() : fields) {
      if (field instanceof TextField text && !optics.get(text.term).isEmpty()) {
        attributes.addAll(List.of(text.attribute, text.spell(optics.get(text.term))));
      } else if (field instanceof NumberField number
          && !Double.isNaN(optics.get(number.quantity))) {
        attributes.addAll(List.of(number.attribute, optics.get(number.quantity)));
      }
    }
    return attributes;
  }

  /** Whether the elements of an image, or else those of a channel, can say all of some facts. */
  static boolean canHold(Optics optics, boolean isOfImage) {
    int held = 0;
    for (OpticsElement element : values()) {
      if (element.compareTo(CHANNEL) < 0 == isOfImage) {
        for (Field field : element.fields) {
          boolean isHeld =
              switch (field) {
                case TextField text ->
                    optics.terms().containsKey(text.term)
                        && text.spell(optics.get(text.term)).equals(optics.get(text.term));
                case NumberField number -> optics.quantities().containsKey(number.quantity);
              };
          held += isHeld ? 1 : 0;
        }
      }
    }
    return held == optics.quantities().size() + optics.terms().size();
  }
}
