package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * What a file says of the microscope and of its settings, for a whole image or for one channel.
 * Nothing here can identify a person. A fact that the file does not state is absent.
 */
public record Optics(Map<Quantity, Double> quantities, Map<Term, String> terms) {
  public static final Optics NONE = new Optics(Map.of(), Map.of());

  /** The facts that are numbers, each in one fixed unit. */
  public enum Quantity {
    // Of an image.
    MAGNIFICATION(""),
    CALIBRATED_MAGNIFICATION(""),
    NUMERICAL_APERTURE(""),
    WORKING_DISTANCE("µm"),
    CORRECTION_COLLAR(""),
    REFRACTIVE_INDEX(""),
    TEMPERATURE("°C"),
    // Of a channel.
    EXCITATION_WAVELENGTH("nm"),
    EMISSION_WAVELENGTH("nm"),
    /** The band that a filter, or a spectral detector, lets through. */
    EXCITATION_CUT_IN("nm"),
    EXCITATION_CUT_OUT("nm"),
    EMISSION_CUT_IN("nm"),
    EMISSION_CUT_OUT("nm"),
    /** Where it is stated once for the channel, and not in the {@link PlaneTable}. */
    EXPOSURE("s"),
    PINHOLE_SIZE("µm"),
    LIGHT_WAVELENGTH("nm"),
    LIGHT_ATTENUATION(""),
    DETECTOR_GAIN(""),
    DETECTOR_OFFSET(""),
    DETECTOR_VOLTAGE("V"),
    DETECTOR_ZOOM("");

    private final String unit;

    Quantity(String unit) {
      this.unit = unit;
    }

    /** As OME-XML spells it; empty for a plain number. */
    public String unit() {
      return unit;
    }
  }

  /** The facts that are words. Where OME-XML lists the words, readers should use those. */
  public enum Term {
    // Of an image.
    MICROSCOPE_MANUFACTURER,
    MICROSCOPE_MODEL,
    MICROSCOPE_TYPE,
    OBJECTIVE_MANUFACTURER,
    OBJECTIVE_MODEL,
    IMMERSION,
    CORRECTION,
    MEDIUM,
    // Of a channel.
    FLUOROPHORE,
    ILLUMINATION,
    ACQUISITION_MODE,
    CONTRAST_METHOD,
    DETECTOR_MANUFACTURER,
    DETECTOR_MODEL,
    DETECTOR_TYPE,
    BINNING
  }

  public Optics {
    quantities = quantities.isEmpty() ? Map.of() : unmodifiableMap(new EnumMap<>(quantities));
    terms = terms.isEmpty() ? Map.of() : unmodifiableMap(new EnumMap<>(terms));
  }

  public boolean isEmpty() {
    return quantities.isEmpty() && terms.isEmpty();
  }

  /** NaN if it is not stated. */
  public double get(Quantity quantity) {
    return quantities.getOrDefault(quantity, Double.NaN);
  }

  /** Empty if it is not stated. */
  public String get(Term term) {
    return terms.getOrDefault(term, "");
  }

  /** Ignores a value that cannot be meant, such as NaN, or the 0 that files put for "unknown". */
  public Optics with(Quantity quantity, double value) {
    boolean isPossible =
        switch (quantity) {
          case CORRECTION_COLLAR, TEMPERATURE, DETECTOR_GAIN, DETECTOR_OFFSET, DETECTOR_VOLTAGE ->
              true;
          case LIGHT_ATTENUATION -> value >= 0 && value <= 1;
          default -> value > 0;
        };
    if (!isPossible || !Double.isFinite(value)) {
      return this;
    }
    Map<Quantity, Double> all = new HashMap<>(quantities);
    all.put(quantity, value);
    return new Optics(all, terms);
  }

  /** Ignores a blank value. */
  public Optics with(Term term, String value) {
    if (value.isBlank()) {
      return this;
    }
    Map<Term, String> all = new HashMap<>(terms);
    all.put(term, value.strip());
    return new Optics(quantities, all);
  }

  /** These facts, and those of others that these leave open. */
  public Optics or(Optics others) {
    if (isEmpty() || others.isEmpty()) {
      return isEmpty() ? others : this;
    }
    Map<Quantity, Double> allQuantities = new HashMap<>(others.quantities);
    allQuantities.putAll(quantities);
    Map<Term, String> allTerms = new HashMap<>(others.terms);
    allTerms.putAll(terms);
    return new Optics(allQuantities, allTerms);
  }
}
